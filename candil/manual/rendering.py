"""A page of the manual as HTML, with the site's addresses in its links."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it.token import Token

from candil.manual.sources import Source, markdown, page_at, plain_text, sections, source_of

# A table whose longest cells add up to more letters than this does not fit a phone as columns.
NARROW_TABLE = 40


@cache
def body(source: Source) -> SafeString:
    """All but the title."""
    tokens = source.tokens()
    headings = (tokens[at : at + 2] for at, token in enumerate(tokens) if token.type == "heading_open")
    for at, token in enumerate(tokens):
        if token.type == "inline":
            token.children = list(_with_site_links(token.children or []))
        elif token.type == "table_open":
            _label_cells(list(takewhile(lambda one: one.type != "table_close", tokens[at:])))
    for (opening, heading), anchors in zip(headings, _anchors(source), strict=True):
        opening.attrs["id"] = anchors[0]
        link = format_html('<a class="heading-link" href="#{}">', anchors[0])
        aliases = (format_html('<span id="{}"></span>', anchor) for anchor in anchors[1:])
        heading.children = [*map(_html, [*aliases, link]), *(heading.children or []), _html("</a>")]
    return mark_safe(markdown.renderer.render(tokens[3:], markdown.options, {}))


def _html(content: str) -> Token:
    return Token("html_inline", "", 0, content=content)


def _anchors(source: Source) -> Iterator[list[str]]:
    """A heading answers to its twin's anchor too, so an address can be sent to someone who reads the other language."""
    own = [section.anchor for section in sections(source)]
    twins = sections(source_of(source.name, "es" if source.language == "en" else "en"))
    for at, anchor in enumerate(own):
        yield [anchor, *(twin.anchor for twin in twins[at : at + 1] if twin.anchor not in own)]


def _with_site_links(children: list[Token]) -> Iterator[Token]:
    """A link to a file that only the repository has, such as source code, leaves just its words."""
    dropped = False
    for child in children:
        if child.type == "link_open":
            address = str(child.attrs["href"])
            parts, name = urlsplit(address), page_at(address)
            dropped = bool(parts.path and not parts.scheme and not name)
            if name:
                child.attrs["href"] = reverse("manual:page", args=[name], fragment=parts.fragment or None)
        if not (dropped and child.type in ("link_open", "link_close")):
            yield child


def _label_cells(table: list[Token]) -> None:
    """On a phone each row of a wide table becomes a block, whose cells are named after their columns."""
    cells = [
        (token, plain_text(table[at + 1])) for at, token in enumerate(table) if token.type in ("th_open", "td_open")
    ]
    labels = [text for token, text in cells if token.type == "th_open"]
    columns = [cells[at :: len(labels)] for at in range(len(labels))]
    if sum(max(len(text) for _, text in column) for column in columns) > NARROW_TABLE:
        table[0].attrs["class"] = "wide pairs" if len(labels) == 2 else "wide"
    for label, column in zip(labels, columns, strict=True):
        for token, _ in column:
            # The content security policy forbids the inline style that aligns a column.
            token.attrs = {"data-label": label}
