"""Where in a draft a new tag will run."""

from dataclasses import dataclass

from posts.markup.scanner import Scanner
from posts.markup.tree import Verbs
from rules import limits
from rules.refusals import Refused

MOST_MISTAKES = 10


@dataclass(frozen=True)
class Spot:
    """A place in the text, and what must be written there on each side of the tag."""

    at: int
    before: str = ""
    after: str = ""


def spot_for_tag(text: str, caret: int, verbs: Verbs) -> Spot:
    """The caret, or else the first place after the code, quotation, link or tag in which it stands.

    A tag that has to leave a secret passage is given one of its own, so that it gains no reader.
    """
    scanner = _scanned(text, verbs) if len(text) <= limits.POST_LENGTH else None
    if scanner is None:
        return Spot(caret)
    runs = scanner.runs
    here = next((run for run in reversed(runs) if run.start <= caret), None)
    there = next((run for run in runs if run.takes_tags and run.end >= caret), None)
    at = max(caret, there.start) if there else len(text)
    before = "" if there else "\n\n"
    after = "\n" if caret < at < len(text) and text[at - 1] == "\n" else ""

    passages = {passage.slot: passage for passage in scanner.passages}

    def around(slot: str | None) -> list[str]:
        return [slot, *around(passages[slot].parent)] if slot else []

    staying = around(there.passage if there else None)
    openers = closers = ""
    for passage in (passages[slot] for slot in around(here.passage if here else None) if slot not in staying):
        # A second [notice] would roll again, for other readers.
        kind, argument = ("private", "") if passage.kind == "notice" else (passage.kind, passage.argument)
        openers, closers = f"[{kind}{'=' * bool(argument)}{argument}]{openers}", f"{closers}[/{kind}]"
    return Spot(at, before + openers, closers + after)


def _scanned(text: str, verbs: Verbs) -> Scanner | None:
    """A draft is often unfinished, so each bracket that would be refused is read as prose."""
    for _attempt in range(MOST_MISTAKES):
        scanner = Scanner(text, verbs)
        try:
            scanner.scan()
        except Refused as error:
            start = (error.refusal.span or (0, 0))[0]
            if error.refusal.code != "markup.unclosed_block":
                text = f"{text[:start]}.{text[start + 1 :]}"
                continue
        return scanner
    return None
