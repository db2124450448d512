"""The ways in which people say that a roll or its difficulty is secret. Each hides it or is refused."""

import re

from rules.tags.pieces import find, split
from rules.tags.verbs import BLIND, HIDDEN
from rules.tags.vocabulary import after_keyword
from rules.text import fold

# Without accents, so that they match both typed and folded text.
_SECRET = r"(?:secret[ao]?|en secreto|in secret)"
_HIDDEN = r"(?:ocult[ao]|escondid[ao]|privad[ao]|cieg[ao]|hidden|private|blind)"
_WORD = rf"(?:{_SECRET}|{_HIDDEN})"
_DIFFICULTY = r"(?:dificultad|difficulty|diff?|dc|cd)(?![^\W\d])\.?"
_ROLL = r"(?:tirada|tirar|tiro|tira|dados?|roll|rolls|dice|check)"
_DICE = r"\d{0,7}d[\d%][\w!+-]{0,20}"
_VALUE = r"(?: ?[=:]? ?(?P<value>\d+|(?:muy |extremadamente |very |extremely )?[^\W\d]+))??"

# `hidden difficulty 17`, `dif oculta 17`, `dif 17 secreta`: the number alone is hidden.
_NUMBER_ALONE = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:secret|hidden|private) {_DIFFICULTY}{_VALUE}",
        rf"{_DIFFICULTY} \(?{_WORD}\)?{_VALUE}",
        rf"{_DIFFICULTY}{_VALUE} \(?{_SECRET}\)?",
    )
]
# `dif 17 oculta` may speak of the number or of the roll, so it hides both.
_EITHER = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b{_DIFFICULTY} ?[=:]? ?(?P<value>\d+|[^\W\d]+(?: [^\W\d]+)??) \(?(?P<word>{_WORD})\)?(?!\w)",
        rf"\b(?P<word>{_WORD}) {_DIFFICULTY}{_VALUE}$",
    )
]
_SAID_OF_A_ROLL = re.compile(
    rf"\b(?:(?:{_ROLL}|{_DIFFICULTY}(?: ?[=:]? ?\d+)?|{_DICE}) \(?({_WORD})\b"
    rf"|({_WORD}):? (?:{_ROLL}\b|{_DIFFICULTY}|{_DICE}))"
)
_AS_A_CLAUSE = re.compile(
    rf"(?:^|[,;\d]) ?(oculta|ciega|hidden|blind) ?(?:[,;]|$)|[\d+][^,;\d+]*+[,;] ?({_WORD}|a ciegas) ?(?:[,;]|$)"
)
_SET_APART = re.compile(rf"(?:^|[,;(]| - ) ?(?:a )?({_WORD})s? ?(?:[,;:)]|$)")
_LABEL = re.compile(r'"[^"]*"')
# `[tirada 2d6] (oculta)`
AFTER_A_TAG = re.compile(rf" {{0,3}}\((?:(?:tirada|dif|dificultad) )?({_WORD})(?: roll)?\)", re.IGNORECASE)
_WHOLE_WORD = re.compile(rf"\b(?:{_WORD}|secretly|ciegas)\b")
_ANY_WORD = re.compile(rf"\b{_WORD}")


def spell_out(pieces: list[str]) -> list[str]:
    """A tag's pieces, with each that speaks of a secret difficulty turned into the clauses that it stands for."""
    spelled = [clause for piece in pieces for clause in _clauses_of(piece)]
    folded = [fold(piece) for piece in spelled]
    # In `dif 17, secreta` too, the word may speak of the number or of the roll.
    if {"secreta", "secret"} & set(folded) and any(re.match(_DIFFICULTY, piece) for piece in folded):
        spelled.append("dif secreta")
    return spelled


def _clauses_of(piece: str) -> list[str]:
    for pattern in _NUMBER_ALONE:
        if found := pattern.fullmatch(piece):
            return _difficulty(found["value"])
    for pattern in _EITHER:
        for found in find(pattern, piece):
            head, tail = piece[: found.start()].strip(), piece[found.end() :].strip()
            return [*filter(None, [head, *_difficulty(found["value"]), found["word"], tail])]
    return [piece]


def _difficulty(value: str | None) -> list[str]:
    return [f"dif {value}", "dif secreta"] if value else ["dif secreta"]


def hiding_clause(inside: str) -> str | None:
    """The word by which a bracket says that it is a secret roll, whether or not it is a tag."""
    # Skips fold's cache, which is meant for short names: a bracket may be as long as the post.
    text = _LABEL.sub(",", fold.__wrapped__(inside))
    return _word_in(_AS_A_CLAUSE.search(text) or _SAID_OF_A_ROLL.search(text))


def may_be_hidden(tag: str) -> bool:
    """A guess about a tag that has not been parsed. In doubt, it says yes."""
    return _WHOLE_WORD.search(_LABEL.sub(",", fold(tag))) is not None


def is_surely_hidden(tag: str) -> bool:
    """A guess about a tag that has not been parsed. In doubt, it says no."""
    spellings = [clause.words for clause in (HIDDEN, BLIND) if clause.words]
    return any(after_keyword(piece, words) == "" for piece in split(tag)[1:] for words in spellings)


def hiding_label(label: str) -> str | None:
    """The word by which a label asks for secrecy: "Sigilo (oculta)" has one, and "Puerta oculta" does not."""
    return _word_in(_SET_APART.search(fold(label)) or _SAID_OF_A_ROLL.search(fold(label)))


def speaks_of_secrecy(text: str) -> bool:
    return _ANY_WORD.search(fold(text)) is not None


def _word_in(found: re.Match[str] | None) -> str | None:
    return found[1] or found[2] if found else None
