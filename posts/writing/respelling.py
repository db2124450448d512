"""A mistyped name in a tag, put right with one press."""

from collections.abc import Iterable
from difflib import get_close_matches

from django.utils.translation import get_language

from rules.refusals import Refusal
from rules.tags.pieces import quote_if_needed
from rules.text import fold
from rules.words import spell


def meant(text: str, refusal: Refusal) -> str:
    """The name to offer in place of the refused one. A refusal names the nearest, however far that is."""
    if refusal.code != "name.nearest" or not refusal.span:
        return ""
    typed, name = refusal.params["typed"], spell(refusal.params["nearest"], get_language())
    is_close = get_close_matches(fold(typed), [fold(name)])
    return name if is_close and text[slice(*refusal.span)].count(typed) == 1 else ""


def respelled(text: str, refusals: Iterable[Refusal], at: str) -> str:
    """The text with that name in the tag at that place, if it is still refused there. Typing may have gone on."""
    for refusal in refusals:
        if refusal.span and str(refusal.span[0]) == at and (name := meant(text, refusal)):
            start, end = refusal.span
            before, _typed, after = text[start:end].partition(refusal.params["typed"])
            written = name if before.endswith(('"', "“", "«")) else quote_if_needed(name)
            return text[:start] + before + written + after + text[end:]
    return text
