"""The words that follow plain dice with no comma: `1d20+4 adv sigilo vs 15`."""

import re
from difflib import get_close_matches

from rules.plain import looks_like_dice
from rules.refusals import refused
from rules.tags.pieces import find, quote
from rules.tags.secrecy import speaks_of_secrecy
from rules.tags.verbs import BLIND, FORCE, HIDDEN
from rules.tags.vocabulary import after_keyword
from rules.text import fold

_ADVANTAGE = re.compile(
    r"(?: (?:con|with)(?= ))?(?:,? |(?<=[0-9%]))\(?(?P<word>(?:dis)?adv(?:antage)?|dis|(?:des)?ventaja)\)?(?![^\W\d])",
    re.IGNORECASE,
)
# The first word that is no part of a formula, or a mark that sets a label apart.
_WORDS = re.compile(
    r"(?<=[\w%!)])(?: ?(?:#|//|:) ?| )"
    r"(?!(?:k[hl]|d[hlf]|r[or]|m[ia][nx]?)(?![^\W\d]))(?=[(¡¿]?(?:a )?[^\W\d]{2})",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    r"(?:^| )(?:(?:(?:vs\.?|versus|contra|against) )?(?:dificultad|difficulty|diff?|dc|cd|ac|ca|tn)"
    r"|vs\.?|versus|contra|against) ?[=:]? ?(?P<difficulty>[0-9]+)(?!\w)| (?=[+\-−–] ?[0-9])",
    re.IGNORECASE,
)
_SPACE = re.compile("^| ")
_FOR = re.compile(r"^(?:for|para|de|to) ", re.IGNORECASE)
# In a label these would be published and do nothing, where their author meant them to change the roll.
_OPTIONS = (
    *("oculta", "ciega", "secreta", "hidden", "blind", "secret", "private", "privada", "whisper", "susurro"),
    *("advantage", "disadvantage", "ventaja", "desventaja", "difficulty", "dificultad"),
    *("reroll", "repetir", "explode", "exploding", "explota", "highest", "lowest", "descartar"),
)
_SHORT_OPTIONS = {
    *("gm", "dj", "dm", "director", "master", "narrador", "only", "solo", "hide", "como", "as"),
    *("drop", "keep", "again", "plus", "minus", "times", "mas", "menos", "min", "max", "dif", "dc"),
}


def unpack(text: str) -> list[str]:
    """The formula, then each clause. Raises Refused."""
    found = find(_ADVANTAGE, text)
    advantage = [match["word"] for match in found]
    for match in reversed(found):
        text = text[: match.start()] + text[match.end() :]
    start = next((match for match in find(_WORDS, text) if looks_like_dice(text[: match.start()])), None)
    if not start or any(mark in text[: start.end() + 1] for mark in '"“«„”'):
        return [text, *advantage]
    return [text[: start.start()], *advantage, *_clauses(text[start.end() :])]


def _clauses(text: str) -> list[str]:
    """A label may come first, and each clause ends it."""
    cuts = [space.start() for space in find(_SPACE, text) if _is_flags(text[space.end() :])]
    end = min(cuts, default=len(text))
    text, flags = text[:end], text[end:].strip()
    clauses = []
    if found := next(iter(find(_CLAUSE, text)), None):
        text, after = text[: found.start()], text[found.end() :].strip()
        clauses = [f"dif {found['difficulty']}", *_clauses(after)] if found["difficulty"] else [after]
    pieces = [piece for piece in (_label(text), *clauses) if piece]
    # Kept beside a difficulty, since the word may speak of it.
    if flags and pieces and pieces[-1].startswith("dif "):
        return [*pieces[:-1], f"{pieces[-1]} {flags}"]
    return [*pieces, flags] if flags else pieces


def _is_flags(text: str) -> bool:
    """Whether the text is only words such as `oculta`, perhaps before a quoted label."""
    for words in (HIDDEN.words, BLIND.words, FORCE.words):
        if words and (rest := after_keyword(text, words)) is not None:
            return not rest or _is_flags(rest)
    return text[:1] in tuple('"“«„”')


def _label(text: str) -> str:
    text = text.strip()
    words = re.findall(r"[^\W\d]+", fold(text))
    is_option = any(word in _SHORT_OPTIONS or get_close_matches(word, _OPTIONS, 1, 0.8) for word in words)
    if is_option or speaks_of_secrecy(text) or looks_like_dice(text) or re.search(r"[<>=≥≤:+*]", text):
        raise refused("dice.unclear_label", label=text)
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1]
    return quote(_FOR.sub("", text)) if text else ""
