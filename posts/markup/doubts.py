"""What looks like a roll and will not be rolled. The composer asks about it before publishing."""

import re
from functools import cache

from posts.markup.brackets import Bracket
from posts.markup.lookalikes import looks_secret
from posts.markup.tree import Span, Verbs
from rules import limits
from rules.plain import looks_like_dice
from rules.refusals import Refusal
from rules.text import fold, tidy

# Only the start of a bracket says what it is.
_START = 160
_LABEL = re.compile(r"\s*+[^\W\d_][^\s:,]*+(?: [^\s:,]++){0,2}\s*+:")
_ROLL_WORD = re.compile(r"(?:tirada|tirar|roll)\b")
_SUM_OF_TRAITS = re.compile(r"[^\W\d_]{3} ?\+ ?[^\W\d_]{3}")
_DICE_FIRST = re.compile(r"[\s\d(+*/-]*+d ?[\d%f]|\s*+\d+d\b", re.I)
_BRACKET = re.compile(r"(?<!\\)\[([^\[\]]++)\]")
_CHAT_ROLLS = frozenset({"r", "roll", "tirar", "tirada"})


class Doubts:
    def __init__(self, verbs: Verbs) -> None:
        self.opens, self.nearly = cache(verbs.opens), cache(verbs.nearly)
        self.found: list[Refusal] = []

    def note_bracket(self, bracket: Bracket, *, quoted: bool) -> None:
        """Record a doubt if this bracket, which stays as text, was probably meant to roll."""
        inside = bracket.inside[: limits.TAG_LENGTH]
        if not bracket.closed or is_aside(inside):
            return
        if self.opens(inside):
            self._add("quoted" if quoted else "doubled", bracket.span)
        elif quoted:
            return
        elif verb := self.nearly(inside):
            self._add("typo", bracket.span, typed=bracket.typed, word=verb)
        elif looks_like_roll(inside):
            self._add("no_verb", bracket.span)

    def note_code(self, text: str, start: int, end: int) -> None:
        """A tag that is the whole of its code is plainly an example."""
        for found in _BRACKET.finditer(text, start, end):
            if found[0] != text[start:end].strip() and self.opens(found[1][:_START]) and not is_aside(found[1]):
                self._add("in_code", found.span())

    def note_command(self, word: str, span: Span) -> None:
        """Record a doubt for a command such as the "/roll 2d6" of chats and virtual tabletops."""
        if fold(word) in _CHAT_ROLLS:
            self._add("no_verb", span)

    def _add(self, code: str, span: Span, **params: str) -> None:
        # Cap the doubts: more of them than a post may have tags cannot be a slip.
        if len(self.found) < limits.TAGS_A_POST:
            self.found.append(Refusal(f"doubt.{code}", params, span))


def is_aside(inside: str) -> bool:
    """A few words and a colon, as in the status line [Tiempo: lluvioso], with no look of a roll or a secret."""
    return bool(_LABEL.match(inside[:_START])) and not looks_like_roll(inside) and not looks_secret(inside)


def starts_with_dice(text: str) -> bool:
    return bool(_DICE_FIRST.match(tidy(text[:_START]))) and looks_like_dice(text[:_START])


def looks_like_roll(inside: str) -> bool:
    """Such as [2d6+3], [lanzo 1d20], [Sigilo: 1d20+4] or [Fuerza + Pelea]. [Arma: espada, 1d8] only describes."""
    start = tidy(inside[:_START])
    if label := _LABEL.match(start):
        rest = start[label.end() :]
        return bool(_ROLL_WORD.match(fold(start)) or starts_with_dice(rest) or _SUM_OF_TRAITS.search(rest))
    return looks_like_dice(start) or _SUM_OF_TRAITS.search(start) is not None
