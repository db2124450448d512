"""What a square bracket holds, read without regard to where it stands."""

import re
from dataclasses import dataclass

from rules import limits
from rules.text import QUOTES, fold

SECRETS = {
    "privado": "private",
    "private": "private",
    "percibir": "notice",
    "notice": "notice",
    "idioma": "language",
    "language": "language",
}
PUBLIC_BLOCKS = {"notas": "notes", "ooc": "notes", "spoiler": "spoiler", "quote": "quote", "list": "list"}
STYLES = {"b": "strong", "i": "em", "u": "u", "s": "s"}
DROPPED = frozenset({"color", "size", "font", "center", "url", "img"})
KINDS = SECRETS | PUBLIC_BLOCKS | {word: word for word in (*STYLES, *DROPPED)}

LINE_BREAK = re.compile(r"\r\n?|\n")
REFERENCE = re.compile(r"\[#([a-z0-9]{10})(?:\s[^\[\]]*+)?\]")
FORUM_DICE = re.compile(
    r"\[\s*+(dice|roll|dados|tirada)\s*+(?:[=:](?P<label>[^\[\]]*+))?\](?P<dice>[^\[\]]*+)\[\s*+/\s*+\1\s*+\]", re.I
)
DOUBLE_DICE = re.compile(r"\[\[(?P<dice>[^\[\]]++)\]\]")

_WITH_LABELS = re.compile(rf"\[((?>(?:[^\[\]{QUOTES}]++|[{QUOTES}][^{QUOTES}]*+[{QUOTES}])*))\]")
_BARE = re.compile(r"\[([^\[\]]*+)\]")
_UNCLOSED = re.compile(r"\[(\s*+[^\[\]\r\n]*+)")
_UNSEEN = r"\x00-\x08\u00ad\u200b-\u200f\u2060\ufeff"
_HEAD = re.compile(rf"[\s{_UNSEEN}]*+(/?)\s*+((?>(?:[^\W\d_]|[\u0300-\u036f{_UNSEEN}])*))\s*+([=:]?)")
_INVISIBLE = re.compile(f"[{_UNSEEN}]")


@dataclass(frozen=True)
class Bracket:
    start: int
    end: int
    inside: str
    closed: bool
    # Read as a block: "[/", the first word as typed and folded, "=" or ":", and what follows.
    slash: bool
    typed: str
    word: str
    sign: str
    argument: str

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def shown(self) -> str:
        """The short form that a refusal quotes."""
        return f"[{'/' * self.slash}{self.typed[:40]}]"


def read_bracket(text: str, start: int) -> Bracket:
    """Read a bracket, which may span one line break. An unclosed one is read to the end of its line."""
    found = _WITH_LABELS.match(text, start)
    if not _fits(found):
        found = _BARE.match(text, start)
    closed = _fits(found)
    if not closed:
        found = _UNCLOSED.match(text, start)
    assert found
    inside = found[1]
    head = _HEAD.match(inside)
    assert head
    slash, typed, sign = head.groups()
    word = fold(_INVISIBLE.sub("", typed)[: limits.TAG_LENGTH])
    return Bracket(start, found.end(), inside, closed, bool(slash), typed, word, sign, inside[head.end() :].strip())


def _fits(found: re.Match[str] | None) -> bool:
    return found is not None and len(LINE_BREAK.findall(found[1])) <= 1


def forum_tag(found: re.Match[str]) -> str:
    """Another forum's way to roll, in our words."""
    label = re.sub(f"[{QUOTES}]", "", found.groupdict().get("label") or "")
    dice, label = " ".join(found["dice"].split()), " ".join(label.split())
    return f'tirada {dice}, "{label}"' if label else f"tirada {dice}"
