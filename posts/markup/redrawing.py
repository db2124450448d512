"""Drawing a stored text again with today's markup, unless that could change who reads any of it."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Protocol

from posts.markup.render import Rendered, plain_text
from posts.markup.slots import slots_in
from posts.markup.written import ParsedPost

_ADDRESS = re.compile(r'(?:src|href)="([^"]*)"')


class StructureChanged(Exception):
    """Today's markup reads the text differently from how it was stored. The message says how, for the site's owner."""


class StoredPassage(Protocol):
    slot: str
    kind: str
    argument: str
    html: str


def require_same_passages(parsed: ParsedPost, stored: Sequence[StoredPassage]) -> None:
    today = {(one.slot, one.kind, one.argument.replace("\0", "")) for one in parsed.passages}
    if today != {(one.slot, one.kind, one.argument) for one in stored}:
        raise StructureChanged("its secret passages would change")


def require_same_content(rendered: Rendered, body: str, passages: Sequence[StoredPassage]) -> None:
    """`body` is the stored HTML. Each piece must keep its placeholders, and show nothing that it did not show."""
    pairs = [(body, rendered.body.html), *((one.html, rendered.passages[one.slot].html) for one in passages)]
    addresses = {address for old, _new in pairs for address in _ADDRESS.findall(old)}
    for old, new in pairs:
        if slots_in(old) != slots_in(new):
            raise StructureChanged("a roll or a secret passage would move")
        moved_in = addresses.intersection(_ADDRESS.findall(new)).difference(_ADDRESS.findall(old))
        if moved_in or _gains_words(old, new):
            raise StructureChanged("part of it would show something that it does not show now")


def _gains_words(old: str, new: str) -> bool:
    """Letters may go, as when [color=red] becomes markup, and punctuation may change. No letter may be added."""
    remaining = iter(_letters(old))
    return not all(letter in remaining for letter in _letters(new))


def _letters(html: str) -> list[str]:
    # Emoji are "other symbols".
    return [sign for sign in plain_text(html) if sign.isalnum() or unicodedata.category(sign) == "So"]
