"""Keeps a quotation whole around lines that some readers will not get, since two halves would give them away."""

from collections.abc import Sequence

from posts.markup.nesting import QUOTED_LINES
from posts.markup.tree import Box, Node, Reference, Style, StyleEnd, Tag

_WORDLESS = " \t\n*_~"


def rejoined(nodes: Sequence[Node]) -> list[Node]:
    """Join quotations that only secret lines separate. This is for display: the tags in those lines still run."""
    done: list[Node] = []
    last: int | None = None
    for node in nodes:
        if isinstance(node, Box) and node.kind == QUOTED_LINES:
            if last is not None and _may_vanish(between := done[last + 1 :]):
                [node] = _joined([done[last]], between, [node])
                del done[last:]
            last = len(done)
        done.append(node)
    return done


def _joined(before: Sequence[Node], between: Sequence[Node], after: Sequence[Node]) -> list[Node]:
    """Join the three parts, nesting `between` as deep in quotations as both sides are."""
    before, after = ([node for node in side if node != ""] for side in (before, after))
    match before[-1:], after[:1]:
        case [Box() as one], [Box() as other] if one.kind == other.kind == QUOTED_LINES:
            whole = Box(QUOTED_LINES, children=_joined(one.children, between, other.children))
            return [*before[:-1], whole, *after[1:]]
    return [*before, *between, *after]


def _may_vanish(lines: Sequence[Node]) -> bool:
    """A blank line parts two quotations with or without the secret, and so does one that is only a rule."""
    outline = "".join(node if isinstance(node, str) else "x" * _is_secret(node) for node in lines)
    opened = {node for node in lines if isinstance(node, Style)}
    closed = {node.style for node in lines if isinstance(node, StyleEnd)}
    each_has_one = all("x" in line for line in outline.split("\n")[1:-1])
    return each_has_one and opened == closed and all(_is_secret(node) or _is_wordless(node) for node in lines)


def _is_secret(node: Node) -> bool:
    match node:
        case Tag():
            return node.hidden
        case Reference():  # its roll may be hidden
            return True
        case Box(slot=None):
            inside = node.children
            return any(map(_is_secret, inside)) and all(_is_secret(one) or _is_wordless(one) for one in inside)
    return isinstance(node, Box)


def _is_wordless(node: Node) -> bool:
    return isinstance(node, Style | StyleEnd) or (isinstance(node, str) and not node.strip(_WORDLESS))
