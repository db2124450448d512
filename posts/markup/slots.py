"""Placeholders in stored HTML, and the step that fills them for one reader."""

import re
from collections.abc import Callable

from posts.markup.gaps import GAP, close_gaps

# Typed text reaches the HTML with its < and " escaped, so only we can write this.
_START = '<span data-slot="'
_PLACEHOLDER = re.compile(_START + r'([a-z0-9]+)"></span>')
_RUN = re.compile(rf"{_PLACEHOLDER.pattern}(?:\s*{_PLACEHOLDER.pattern})*")


def placeholder(slot: str) -> str:
    html = f'{_START}{slot}"></span>'
    if not _PLACEHOLDER.fullmatch(html):
        raise ValueError(f"Not a slot: {slot!r}")
    return html


def slots_in(html: str) -> list[str]:
    return _PLACEHOLDER.findall(html)


def fill_runs(html: str, run_html: Callable[[list[str]], str]) -> str:
    """Replace each run of placeholders that have only spaces between them."""
    return _RUN.sub(lambda run: run_html(slots_in(run[0])), html)


def fill(html: str, slot_html: Callable[[str], str | None]) -> str:
    """Replace each placeholder with `slot_html(slot)`, in reading order. None removes it without a trace."""
    if _START not in html:
        return html
    parts = _PLACEHOLDER.split(html)
    contents = {slot: slot_html(slot) for slot in parts[1::2]}
    if None in contents.values():
        # Closed up before anything is put in, so that the caller's HTML is never touched.
        gapped = _PLACEHOLDER.sub(lambda found: GAP if contents[found[1]] is None else found[0], html)
        parts = _PLACEHOLDER.split(close_gaps(gapped, withheld=True))
    parts[1::2] = [contents[slot] or "" for slot in parts[1::2]]
    return "".join(parts)
