import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from posts.markup.guards import refused_at
from posts.markup.render import Rendered, Renderer
from posts.markup.scanner import Scanner
from posts.markup.tree import Box, Passage, Reference, Tag, Verbs
from rules import limits
from rules.refusals import Refusal


@dataclass(frozen=True)
class ParsedPost:
    text: str
    tags: tuple[Tag, ...]
    passages: tuple[Passage, ...]
    references: tuple[Reference, ...]
    # What looks like a roll and will not be rolled.
    doubts: tuple[Refusal, ...]
    tree: Box = field(repr=False, compare=False)
    # The slots of brackets that start with a verb and have turned out to be prose.
    prose: frozenset[str] = frozenset()
    _rendered: dict[object, Rendered] = field(default_factory=dict, init=False, repr=False, compare=False)

    def kinds_around(self, slot: str | None) -> set[str]:
        """The kind of this passage, and of each that it stands in."""
        passages, kinds = {passage.slot: passage for passage in self.passages}, set[str]()
        while slot:
            kinds.add(passages[slot].kind)
            slot = passages[slot].parent
        return kinds

    def tags_shown_in(self, shown: str) -> set[str]:
        """The slots of the tags that these published words already show as prose."""
        words = _without_marks(shown)
        return {tag.slot for tag in self.tags if f"[{_without_marks(tag.text)}]" in words}

    def asides_among(self, shown: str) -> set[str]:
        """The same, but only for tags written like [Tiempo: lluvioso]."""
        return self.tags_shown_in(shown) & {tag.slot for tag in self.tags if tag.labelled}

    def with_prose(self, slots: Collection[str]) -> "ParsedPost":
        """The same post, where those are no tags. The others keep their slots."""
        tags = tuple(tag for tag in self.tags if tag.slot not in slots)
        return replace(self, tags=tags, prose=self.prose.union(slots)) if slots else self

    def render_references(self, with_cards: Collection[str] = ()) -> Rendered:
        """A reference to a roll stays as text, unless its slot is among those that have a card."""
        return self.render(as_text={one.slot for one in self.references if one.slot not in with_cards})

    def render(self, as_text: Collection[str] = (), without: Collection[str] = ()) -> Rendered:
        """Secrets are never shown `as_text`: a passage keeps its placeholder, and a hidden tag is left out."""
        key = (frozenset(as_text), frozenset(without))
        if key not in self._rendered:
            self._rendered[key] = self._render(*key)
        return self._rendered[key]

    def _render(self, as_text: Collection[str], without: Collection[str]) -> Rendered:
        renderer = Renderer(self.text, as_text, without, self.prose)
        body = renderer.piece(self.tree)
        return Rendered(body, {passage.slot: renderer.passages[passage.slot] for passage in self.passages})


def _without_marks(text: str) -> str:
    return re.sub(r"[\s*_~]", "", text)


def parse(text: str, verbs: Verbs) -> ParsedPost:
    # Browsers send each line break as two characters, which the writer sees as one.
    if len(text) - text.count("\r\n") > limits.POST_LENGTH:
        raise refused_at((limits.POST_LENGTH, len(text)), "too_long", limit=limits.POST_LENGTH)
    scanner = Scanner(text, verbs)
    tree = scanner.scan()
    doubts = tuple(scanner.doubts.found)
    return ParsedPost(text, tuple(scanner.tags), tuple(scanner.passages), tuple(scanner.references), doubts, tree)
