"""Plain text to edit. Its pictures are at its end, out of the way, so that it is still one file."""

import re
from typing import IO, Any

from bs4 import BeautifulSoup, Tag
from markdownify import ATX, BACKSLASH, MarkdownConverter

from chronicle.books import pictures
from chronicle.books.contents import Book
from chronicle.books.typesetting import typeset

_SET_APART = {"roll", "passage", "notes", "spoiler"}


class _Converter(MarkdownConverter):
    def __init__(self, book: Book) -> None:
        super().__init__(heading_style=ATX, newline_style=BACKSLASH, escape_misc=True, bullets="-")
        self.portraits = pictures.portraits(book.viewer)
        self.labels: dict[pictures.Picture, str] = {}

    def label(self, name: pictures.Picture) -> str:
        return self.labels.setdefault(name, f"picture-{len(self.labels) + 1}")

    def escape(self, text: str, parent_tags: Any) -> str:
        """Escape as the library does, but without the backslashes that only matter at the start of a line."""
        escaped = super().escape(text, parent_tags)  # type: ignore[misc]
        return re.sub(r"(\w )\\(?=[-+=])|([^\W\d] \d+)\\(?=[.)])", r"\1\2", escaped)

    def convert_img(self, el: Tag, text: str, parent_tags: Any) -> str:
        words = re.sub(r"[\[\]<>\\\s]+", " ", str(el["alt"]))
        return f"![{words}][{el['src']}]"

    def convert_div(self, el: Tag, text: str, parent_tags: Any) -> str:
        if _SET_APART.intersection(el.get_attribute_list("class")):
            return "\n" + str(self.convert_blockquote(el, text, parent_tags))  # type: ignore[attr-defined]
        return str(super().convert_div(el, text, parent_tags))  # type: ignore[misc]

    def convert_span(self, el: Tag, text: str, parent_tags: Any) -> str:
        classes = el.get_attribute_list("class")
        if "portrait" in classes:
            name = self.portraits.get(str(el.get("data-portrait"))) if "large" in classes else None
            return f"![][{self.label(name)}]" if name else ""
        if "label" in classes or "passage-for" in classes:
            return f"*{text.strip()}:* "
        return f" {text} " if "block" in classes else text

    def convert_cite(self, el: Tag, text: str, parent_tags: Any) -> str:
        return f"*{text.strip()}:*\n\n"


def write(book: Book, file: IO[bytes]) -> None:
    converter = _Converter(book)

    def put(soup: BeautifulSoup) -> None:
        if text := converter.convert_soup(soup).strip():
            file.write(f"{text}\n\n".encode())

    put(typeset(book, book.title_page(), converter.label))
    if book.contents:
        put(BeautifulSoup(book.table_of_contents(lambda section: f"#{section.anchor}"), "html.parser"))
    for section in book.sections:
        file.write(f'<a id="{section.anchor}"></a>\n\n'.encode())
        for piece in section.pieces():
            put(typeset(book, piece, converter.label))
    for name, label in converter.labels.items():
        file.write(f"[{label}]: {pictures.data_address(name)}\n".encode())
