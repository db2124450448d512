"""From the site's HTML to a book's, which must stand alone and be valid XML."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlsplit

from bs4 import BeautifulSoup, Tag
from django.contrib.staticfiles import finders
from django.utils.translation import gettext as _

from campaigns.accents import INKS, Accent
from chronicle.books import pictures
from chronicle.books.contents import Book, Section

_HEADINGS = {"h3", "h4", "h5", "h6"}
_IN_A_LINE = {"a", "cite", "code", "em", "p", "pre", "s", "span", "strong", "u"} | _HEADINGS
_BLOCKS = {"blockquote", "div", "hr", "li", "ol", "p", "pre", "table", "tbody", "td", "th", "thead", "tr", "ul"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_HOST = re.compile(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:\d{1,5})?", re.I)
FONTS = [f"literata-latin-{weight}-{style}.woff2" for weight in (400, 700) for style in ("normal", "italic")]


@cache
def asset(path: str) -> bytes:
    return Path(str(finders.find(path))).read_bytes()


def stylesheet(book: Book, font_address: Callable[[str], str]) -> str:
    css = asset("css/book.css").decode().replace(INKS[Accent.AMBER], INKS[book.campaign.accent])
    return re.sub(r"\.\./vendor/literata/([\w.-]+)", lambda found: font_address(found[1]), css)


def printable(text: str) -> str:
    return _NOT_IN_XML.sub("", text)


def typeset(
    book: Book,
    html: str,
    picture_address: Callable[[pictures.Picture], str],
    section_address: Callable[[Section], str] = lambda section: f"#{section.anchor}",
) -> BeautifulSoup:
    """`picture_address` is given each picture that the book should hold."""
    soup = BeautifulSoup(printable(html), "html.parser")
    for tag in soup.find_all(True):
        if tag.name == "img":
            _picture(book, tag, picture_address)
        if tag.name == "a":
            _link(book, tag, section_address)
        elif tag.name in ("aside", "details", "summary"):
            _open_out(soup, tag)
        # A browser lets a card stand inside emphasis; an e-reader does not.
        if (tag.name in _BLOCKS or tag.name in _HEADINGS) and any(around.name in _IN_A_LINE for around in tag.parents):
            tag.name, tag.attrs = "span", {"class": " ".join([*tag.get_attribute_list("class"), "block"])}
    return soup


def _picture(book: Book, tag: Tag, picture_address: Callable[[pictures.Picture], str]) -> None:
    address, words = str(tag.get("src", "")), str(tag.get("alt", ""))
    if name := pictures.picture_at(book.viewer, address):
        tag.attrs = {"src": picture_address(name), "alt": words}
    else:
        tag.name, tag.attrs, tag.can_be_empty_element = "a", {"href": address}, False
        picture = _("picture")
        tag.string = f"({picture}: {words})" if words else f"({picture})"


def _link(book: Book, tag: Tag, section_address: Callable[[Section], str]) -> None:
    typed = str(tag.get("href", ""))
    if appendix := book.pages.get(typed.removeprefix(book.origin)):
        address: str | None = section_address(appendix)
    else:
        address = _well_formed(book.origin + typed if typed.startswith("/") else typed)
    if address and not tag.find_parent("a"):
        tag.attrs = {"href": address}
    else:
        tag.name, tag.attrs = "span", {}


def _well_formed(address: str) -> str | None:
    try:
        parts = urlsplit(address)
        host = parts.netloc.encode("idna").decode()
    except ValueError:
        return None
    if not (parts.path if parts.scheme == "mailto" else _HOST.fullmatch(host)):
        return None
    path, query, fragment = (
        re.sub("%(?![0-9A-Fa-f]{2})", "%25", quote(part, safe="%/:@!$&'*+,;=?")) for part in parts[2:]
    )
    return parts._replace(netloc=host, path=path, query=query, fragment=fragment).geturl()


def _open_out(soup: BeautifulSoup, tag: Tag) -> None:
    """Paper has nothing to click, and an e-reader may hide an aside."""
    if tag.name == "aside":
        tag.insert(0, soup.new_tag("span", attrs={"class": "label"}, string=_("Out of character")))
    if tag.name == "summary":
        tag.name, tag["class"] = "span", "label"
    else:
        tag.name = "div"
