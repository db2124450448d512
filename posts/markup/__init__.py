"""A post's text: its tags, its passages, and its prose as HTML."""

from posts.markup.placing import spot_for_tag
from posts.markup.render import Piece, Rendered
from posts.markup.slots import fill, fill_runs, placeholder, slots_in
from posts.markup.source import escape_at, escaped, quote_source
from posts.markup.tree import Passage, Reference, Tag, Verbs
from posts.markup.written import ParsedPost, parse

__all__ = [
    "ParsedPost",
    "Passage",
    "Piece",
    "Reference",
    "Rendered",
    "Tag",
    "Verbs",
    "escape_at",
    "escaped",
    "fill",
    "fill_runs",
    "parse",
    "placeholder",
    "quote_source",
    "slots_in",
    "spot_for_tag",
]
