"""A post, parsed once."""

from collections.abc import Collection
from dataclasses import dataclass, field

from posts.markup.guards import refused_at
from posts.markup.render import Rendered, Renderer
from posts.markup.scanner import Scanner
from posts.markup.tree import Box, Passage, Reference, Span, Tag, Verbs
from rules import limits


@dataclass(frozen=True)
class Written:
    text: str
    tags: tuple[Tag, ...]
    passages: tuple[Passage, ...]
    references: tuple[Reference, ...]
    # The bracket, the word typed, and the verb that it is one typo from.
    typos: tuple[tuple[Span, str, str], ...]
    tree: Box = field(repr=False, compare=False)
    _rendered: dict[object, Rendered] = field(default_factory=dict, init=False, repr=False, compare=False)

    def kinds_around(self, slot: str | None) -> set[str]:
        """The kind of this passage, and of each that it stands in."""
        passages, kinds = {passage.slot: passage for passage in self.passages}, set[str]()
        while slot:
            kinds.add(passages[slot].kind)
            slot = passages[slot].parent
        return kinds

    def render(self, as_text: Collection[str] = (), without: Collection[str] = ()) -> Rendered:
        """Secrets are never shown `as_text`: a passage keeps its placeholder, and a hidden tag is left out."""
        key = (frozenset(as_text), frozenset(without))
        if key not in self._rendered:
            self._rendered[key] = self._render(*key)
        return self._rendered[key]

    def _render(self, as_text: Collection[str], without: Collection[str]) -> Rendered:
        renderer = Renderer(self.text, as_text, without)
        body = renderer.piece(self.tree)
        return Rendered(body, {passage.slot: renderer.passages[passage.slot] for passage in self.passages})


def parse(text: str, verbs: Verbs) -> Written:
    # Browsers send each line break as two characters, which the writer sees as one.
    if len(text) - text.count("\r\n") > limits.POST_LENGTH:
        raise refused_at((limits.POST_LENGTH, len(text)), "too_long", limit=limits.POST_LENGTH)
    scanner = Scanner(text, verbs)
    tree = scanner.scan()
    return Written(
        text, tuple(scanner.tags), tuple(scanner.passages), tuple(scanner.references), tuple(scanner.typos), tree
    )
