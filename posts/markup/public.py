"""Formatted text that is the same for all its readers and stands outside any scene, such as a description."""

from functools import lru_cache

from core.filters import linebreaks
from posts.markup.inert import parse_inert
from posts.markup.render import Piece
from rules.refusals import Refused, refused


@lru_cache(maxsize=500)
def render_public(text: str) -> Piece:
    """Raises Refused, also for a secret passage, which would hide nothing here."""
    written = parse_inert(text)
    if written.passages:
        raise refused("markup.no_secrets_here")
    return written.render_references().body


def shown(text: str) -> Piece:
    """A stored text. One that was written as plain text, and is not valid markup, is shown as it was typed."""
    try:
        return render_public(text)
    except Refused:
        return Piece(linebreaks(text), text, has_content=True)
