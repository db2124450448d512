"""Markdown as players write it: paragraphs, emphasis, lists, headings, rules and tables."""

from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, list_block, table
from markdown_it.token import Token

from rules import limits

TABLE_COLUMNS = 30
# Short rows are padded, so a little text could otherwise ask for millions of cells.
CELLS_A_POST = 10_000


@cache
def markdown() -> MarkdownIt:
    """Code, quotations, links and escapes are off, because the scanner has already dealt with them."""
    parser = MarkdownIt("zero", {"maxNesting": 100})
    parser.enable(["newline", "emphasis", "strikethrough", "heading", "hr", "list", "table"])
    parser.block.ruler.at("list", _list, {"alt": ["paragraph"]})
    parser.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    # A table's rows end at whatever would end a quotation.
    parser.block.ruler.before("paragraph", "list_after_table", _list, {"alt": ["blockquote"]})
    return parser


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A dash or a plus opens dialogue, and "* sighs *" is a gesture.

    Past the depth limit a marker is text, where the library would drop the rest.
    """
    line = _line(state, start).rstrip()
    if line.startswith(("-", "+")) or (line.startswith("* ") and line.endswith(" *")):
        return False
    if not silent and state.level >= 2 * limits.DEPTH:
        return False
    return list_block(state, start, end, silent)


def misnumbered_lines(tokens: Sequence[Token]) -> list[int]:
    """The items of each list that a browser would number otherwise than they were typed, such as a countdown."""
    lines: list[int] = []
    lists: list[list[Token]] = []
    for token in tokens:
        if token.type == "ordered_list_open":
            lists.append([])
        elif token.type == "list_item_open" and token.info:
            lists[-1].append(token)
        elif token.type == "ordered_list_close":
            items = lists.pop()
            if any(item.info != str(number) for number, item in enumerate(items, int(items[0].info))):
                lines += [item.map[0] for item in items if item.map]
    return lines


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Past the limits, rows are shown as typed."""
    if not table(state, start, end, True):
        return False
    columns = len(_cells(_line(state, start + 1)))
    spent = state.env.get("cells", 0)
    rows = (CELLS_A_POST - spent) // columns
    if columns > TABLE_COLUMNS or rows < 1:
        return False
    if silent:
        return True
    first = len(state.tokens)
    table(state, start, min(end, start + 1 + rows), False)
    state.env["cells"] = spent + columns * (state.line - start - 1)
    # The library drops a row's surplus cells; they join its last one instead.
    for index in range(first, len(state.tokens)):
        row = state.tokens[index]
        if row.type == "tr_open" and row.map and len(cells := _cells(_line(state, row.map[0]))) > columns:
            state.tokens[index + 3 * columns - 1].content = " ".join(cells[columns - 1 :]).strip()
    return True


def _cells(line: str) -> list[str]:
    return line.strip().removeprefix("|").removesuffix("|").split("|")
