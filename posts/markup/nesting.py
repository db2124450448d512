"""The boxes and styles that are open at a point of the post."""

from collections import defaultdict

from posts.markup.brackets import Bracket
from posts.markup.guards import refused_at
from posts.markup.tree import Box, Node, Style, StyleEnd
from rules import limits

QUOTED_LINES = "quoted lines"


class Nesting:
    def __init__(self) -> None:
        self.post = Box("post")
        self.boxes = [self.post]
        self.openers: list[Bracket] = []
        self.styles: dict[str, list[tuple[Style, Box]]] = defaultdict(list)

    @property
    def quoted(self) -> bool:
        return any(box.kind in ("quote", QUOTED_LINES) for box in self.boxes)

    @property
    def passage(self) -> str | None:
        return next((box.slot for box in reversed(self.boxes) if box.slot), None)

    def add(self, *nodes: Node) -> None:
        self.boxes[-1].children.extend(nodes)

    def _push(self, box: Box) -> None:
        self.add(box)
        self.boxes.append(box)

    def open(self, box: Box, opener: Bracket) -> None:
        if len(self.openers) == limits.DEPTH:
            raise refused_at(opener.span, "too_deep", limit=limits.DEPTH)
        self.openers.append(opener)
        self._push(box)
        if box.kind == "list":
            self._push(Box("item"))

    def close(self, kind: str, closer: Bracket) -> None:
        if not any(box.kind == kind for box in self.boxes):
            raise refused_at(closer.span, "stray_closer", block=closer.shown)
        while self.boxes[-1].span is None:
            self.boxes.pop()
        box, opener = self.boxes.pop(), self.openers.pop()
        if box.kind != kind:
            raise refused_at(closer.span, "crossed_blocks", block=closer.shown, open=opener.typed)
        box.end = closer.end

    def finish(self) -> None:
        if self.openers:
            raise refused_at(self.openers[-1].span, "unclosed_block", word=self.openers[-1].typed)

    def next_item(self) -> bool:
        """Starts a list's next item, if the innermost block is a list."""
        index = self._innermost_block()
        if self.boxes[index].kind != "item":
            return False
        del self.boxes[index:]
        self._push(Box("item"))
        return True

    def start_line(self, marks: int, *, first_of_block: bool) -> None:
        """Only a line that starts with ">" is quoted: there is no lazy continuation.

        A block opened on a quoted line stays in that quotation, so its later lines may repeat those marks.
        """
        base = self._innermost_block() + 1
        outer = sum(box.kind == QUOTED_LINES for box in self.boxes[:base])
        depth = max(0, min(marks + outer * first_of_block, limits.DEPTH) - outer)
        del self.boxes[base + depth :]
        self.add("" if first_of_block else "\n")
        while len(self.boxes) < base + depth:
            self._push(Box(QUOTED_LINES))

    def _innermost_block(self) -> int:
        index = len(self.boxes) - 1
        while self.boxes[index].kind == QUOTED_LINES:
            index -= 1
        return index

    def open_style(self, word: str, style: Style) -> None:
        self.styles[word].append((style, self.boxes[-1]))
        self.add(style)

    def close_style(self, closer: Bracket) -> None:
        if not self.styles[closer.word]:
            raise refused_at(closer.span, "stray_closer", block=closer.shown)
        style, box = self.styles[closer.word].pop()
        box.children.append(StyleEnd(style))
