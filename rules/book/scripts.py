"""The text of an entry's fields: its tags, its prose, and a table's spans."""

import re
from functools import lru_cache

from rules.book.entries import Entry, Usable
from rules.book.formulas import TARGET
from rules.refusals import refused
from rules.text import composed, fold, tidy
from rules.words import Words

_TAG = re.compile(r"\[([^\[\]]*)\]")
_QUOTED = re.compile(r'"[^"]*"')
_TARGET = re.compile(rf"\b(?:{'|'.join(TARGET.spellings)})\b")
IF = Words("si", "if")
_PROVISO = re.compile(rf", ?(?:{'|'.join(IF.spellings)}) ?\{{([^{{}}]*)\}} ?$", re.IGNORECASE)
_SPAN = re.compile(r"(-?[0-9]{1,7})(?: ?(?:-|\.\.) ?(-?[0-9]{1,7}))?")


def tags_in(script: str) -> list[str]:
    """Without their brackets."""
    return [composed(tag) for tag in _TAG.findall(script)]


def with_proviso(tag: str) -> tuple[str, str]:
    """A tag that ends in `, si {Vitae = 0}` runs only if the formula is not 0. The tag, and the formula if any."""
    found = _PROVISO.search(tag)
    return (tag[: found.start()], found[1]) if found else (tag, "")


def prose_in(script: str) -> str:
    return composed(_TAG.sub(" ", script))


@lru_cache(maxsize=4096)
def names_target(tag: str) -> bool:
    return _TARGET.search(fold(_QUOTED.sub("", tidy(tag)))) is not None


def script_names_target(script: str) -> bool:
    return any(map(names_target, (*tags_in(script), *re.findall(r"\{[^{}]*\}", script))))


def needs_target(entry: Entry) -> bool:
    by_its_roll = isinstance(entry, Usable) and (entry.subdued or names_target(entry.rolled))
    return by_its_roll or any(map(script_names_target, entry.scripts.values()))


def span_of(text: str) -> range:
    """The totals of a row such as `1-3`. Raises Refused."""
    found = _SPAN.fullmatch(fold(text))
    if not found or not (totals := range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise refused("book.bad_span", typed=text)
    return totals
