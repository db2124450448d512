"""EPUB 3: a zip of small XHTML files, with a list of them and of their order."""

from collections.abc import Iterator
from datetime import UTC
from typing import IO
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from campaigns.models import Role
from chronicle.books import pictures
from chronicle.books.contents import Book, Section
from chronicle.books.cover import cover
from chronicle.books.typesetting import FONTS, asset, printable, stylesheet, typeset

# E-readers lay out a whole file at once, and stall on a long one.
CHARACTERS_A_FILE = 150_000
XHTML = "application/xhtml+xml"

_CONTAINER = """<?xml version="1.0" encoding="UTF-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>"""
_PAGE = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="{0}" xml:lang="{0}">
<head><title>{1}</title><link rel="stylesheet" href="book.css"/></head>
<body>{2}</body></html>"""


def write(book: Book, file: IO[bytes]) -> None:
    with ZipFile(file, "w") as zip_file:
        _Epub(book, zip_file).write()


def _first_file(section: Section) -> str:
    return f"{section.anchor}-1.xhtml"


class _Epub:
    def __init__(self, book: Book, zip_file: ZipFile) -> None:
        self.book, self.zip = book, zip_file
        self.items: list[dict[str, str]] = []
        self.portraits = pictures.portraits(book.viewer)
        self.pictures: dict[pictures.Picture, str] = {}

    def write(self) -> None:
        book, campaign = self.book, self.book.campaign
        # First and uncompressed: it is how a reader knows the file.
        self.zip.writestr(ZipInfo("mimetype"), "application/epub+zip", ZIP_STORED)
        self._put("META-INF/container.xml", _CONTAINER)
        self._add("cover.jpg", cover(book), "image/jpeg", "cover-image")
        self._add("book.css", stylesheet(book, lambda font: font), "text/css")
        for font in FONTS:
            self._add(font, asset(f"vendor/literata/{font}"), "font/woff2")
        self._page("title.xhtml", campaign.name, str(typeset(book, book.title_page(), self._picture, _first_file)))
        contents = book.table_of_contents(_first_file)
        if not book.contents:
            contents = format_html('<ol><li><a href="title.xhtml">{}</a></li></ol>', campaign.name)
        self._page("contents.xhtml", campaign.name, f'<nav epub:type="toc">{contents}</nav>', "nav")
        for section in book.sections:
            for number, body in enumerate(self._files(section), 1):
                self._page(f"{section.anchor}-{number}.xhtml", section.title, body)
        context = {
            "campaign": campaign,
            "language": get_language(),
            "identifier": uuid5(NAMESPACE_URL, f"{campaign.key}/{book.viewer.member and book.viewer.member.key}").urn,
            "modified": (book.dates[1] if book.dates else campaign.created_at).astimezone(UTC).strftime("%FT%TZ"),
            "authors": campaign.members.present().exclude(role=Role.SPECTATOR).select_related("user").order_by("pk"),
            "items": self.items,
        }
        self._put("book/package.opf", printable(render_to_string("chronicle/book/package.xml", context)))

    def _files(self, section: Section) -> Iterator[str]:
        body = ""
        for piece in section.pieces():
            soup = typeset(self.book, piece, self._picture, _first_file)
            for place in soup.find_all("span", {"data-portrait": True}):
                if name := self.portraits.get(str(place["data-portrait"])):
                    attributes = {"class": " ".join(place.get_attribute_list("class")), "alt": ""}
                    source = {"src": self._picture(name, pictures.PORTRAIT_SIDE)}
                    place.replace_with(soup.new_tag("img", attrs=attributes | source))
            if len(body) > CHARACTERS_A_FILE:
                yield body
                body = ""
            body += str(soup)
        yield body

    def _picture(self, name: pictures.Picture, side: int | None = None) -> str:
        if name not in self.pictures:
            self.pictures[name] = f"picture-{len(self.pictures) + 1}.jpg"
            self._add(self.pictures[name], pictures.as_jpeg(name, side), "image/jpeg")
        return self.pictures[name]

    def _page(self, name: str, title: str, body: str, properties: str = "") -> None:
        self._add(name, printable(format_html(_PAGE, get_language(), title, mark_safe(body))), XHTML, properties)

    def _add(self, name: str, content: str | bytes, kind: str, properties: str = "") -> None:
        self.items.append({"name": name, "kind": kind, "properties": properties})
        self._put(f"book/{name}", content)

    def _put(self, name: str, content: str | bytes) -> None:
        entry = ZipInfo(name)
        entry.external_attr = 0o644 << 16
        self.zip.writestr(entry, content, ZIP_DEFLATED)
