"""Splitting a tag's text, except inside quotes."""

import re

from rules import limits
from rules.refusals import refused
from rules.text import QUOTES, tidy

QUOTED = re.compile(r'«[^»]*»|[“„][^”“"]*[”“"]|["”][^"”]*["”]')
_SIGNS = r"(?:[+\-−–—‑]\s*)+"
# A hyphen between two letters belongs to a name.
_OPERATOR = re.compile(rf"(?!(?<=[^\W\d])-[^\W\d]){_SIGNS}")
_COMMA = re.compile(",")
_EXTREME = re.compile(r"\b(?:min|max) ?\(", re.IGNORECASE)


def find(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches that lie outside quotes. Read them by position: their own text may be masked."""
    return list(pattern.finditer(QUOTED.sub(lambda quoted: "q" * len(quoted[0]), text)))


def split(text: str, pattern: re.Pattern[str] = _COMMA) -> list[str]:
    pieces, start = [], 0
    for match in find(pattern, text):
        # The commas of `max(1, 1d4 - 1)` are the formula's.
        piece = text[start : match.start()]
        if _EXTREME.search(piece) and piece.count("(") > piece.count(")"):
            continue
        pieces.append(text[start : match.start()].strip())
        start = match.end()
    return [*pieces, text[start:].strip()]


def is_quoted(text: str) -> bool:
    return QUOTED.fullmatch(text.strip()) is not None


def has_loose_quote(text: str) -> bool:
    return any(mark in QUOTES for mark in QUOTED.sub("", text))


def unquote(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if is_quoted(text) else text


def quote(text: str) -> str:
    if not any(mark in text for mark in '"”'):
        return f'"{text}"'
    return f"«{text.replace('»', '”')}»"


def quote_if_needed(name: str) -> str:
    return name if re.fullmatch(r"[\w .']+", name) and not name.isdigit() else quote(name)


def terms(text: str) -> list[tuple[int, str]]:
    """A sum as signs and terms: `Fuerza + -2` is [(1, "Fuerza"), (-1, "2")]."""
    signs = [1, *((-1) ** tidy(match[0]).count("-") for match in find(_OPERATOR, text))]
    found = list(zip(signs, split(text, _OPERATOR), strict=True))
    if len(found) > 1 and not found[0][1]:
        del found[0]
    if not all(term for _, term in found):
        raise refused("tag.dangling_sign")
    return found


def whole_number(text: str) -> int | None:
    """The value of `3`, `+ 3` or `−3`; None for anything else."""
    match = re.fullmatch(r"((?:[+-] ?)*)([0-9]+)", tidy(text))
    if not match:
        return None
    if int(match[2]) > limits.NUMBER:
        raise refused("tag.number_limit", limit=limits.NUMBER)
    return -int(match[2]) if match[1].count("-") % 2 else int(match[2])
