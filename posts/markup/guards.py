"""A secret fails closed: what was probably meant as one is refused rather than shown as text."""

import re
from difflib import get_close_matches
from textwrap import shorten
from typing import Any

from posts.markup.brackets import FORUM_DICE, SECRETS, Bracket, read_bracket
from posts.markup.links import LINK
from posts.markup.lookalikes import looks_secret
from posts.markup.tree import Span
from rules.refusals import Refusal, Refused
from rules.tags.secrecy import hiding_clause

_ESCAPE_OR_BRACKET = re.compile(r"\\[\\\[]|\[")


def refused_at(span: Span, code: str, /, **params: Any) -> Refused:
    return Refused(Refusal(f"markup.{code}", params, span))


def refuse_hiding(inside: str, span: Span) -> None:
    """Refuse a bracket that will not be rolled but says "hidden", since everyone would read it."""
    if clause := hiding_clause(inside):
        raise refused_at(span, "hidden_not_run", clause=clause)


def refuse_misspelt_secret(bracket: Bracket) -> None:
    if bracket.sign == "=" and (near := get_close_matches(bracket.word, SECRETS, n=1, cutoff=0.82)):
        raise refused_at(bracket.span, "misspelt_secret", word=bracket.typed, meant=near[0])


def seems_secret(text: str, bracket: Bracket) -> bool:
    """The words of a link or a picture are only a title, as in [Secret map](…), unless a colon follows them."""
    is_title = text.startswith("(", bracket.end) and LINK.match(text, bracket.start) and ":" not in bracket.inside
    return not is_title and looks_secret(bracket.inside)


def seeming_secret(text: str, span: Span) -> Refused:
    """The refusal quotes the start of the text, since the editor of campaign pages does not mark the place."""
    return refused_at(span, "seems_secret", start=shorten(text[slice(*span)], 40, placeholder="…"))


def refuse_seeming_secret(text: str, bracket: Bracket) -> None:
    """Refuse a bracket that will be shown as text but looks like a secret."""
    if seems_secret(text, bracket):
        raise seeming_secret(text, bracket.span)


def refuse_secrets_within(text: str, start: int, end: int, code: str) -> list[int]:
    """For a stretch in which nothing runs, such as code or a label.

    Returns the places of the backslashes that keep a secret there as text.
    """
    stretch = text[start:end]
    backslashes = []
    for found in _ESCAPE_OR_BRACKET.finditer(stretch):
        if found[0] == "\\\\":
            continue
        bracket = read_bracket(stretch, found.end() - 1)
        forum = FORUM_DICE.match(stretch, bracket.start)
        clauses = forum["dice"] if forum else bracket.inside
        span = (start + bracket.start, start + bracket.end)
        if found[0] != "[":
            if bracket.word in SECRETS or hiding_clause(clauses) or seems_secret(stretch, bracket):
                backslashes.append(start + found.start())
        elif bracket.word in SECRETS:
            raise refused_at(span, code, block=bracket.shown)
        else:
            refuse_hiding(clauses, span)
            if seems_secret(stretch, bracket):
                raise seeming_secret(text, span)
    return backslashes
