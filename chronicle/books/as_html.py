"""The book as one HTML file, with its fonts and pictures embedded."""

from base64 import b64encode
from typing import IO

from django.utils.html import format_html
from django.utils.translation import get_language

from chronicle.books import pictures
from chronicle.books.contents import Book
from chronicle.books.typesetting import asset, stylesheet, typeset

_HEAD = """<!DOCTYPE html>
<html lang="{}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; font-src data:; \
style-src 'unsafe-inline'">
<title>{}</title>
<style>"""
_PAGES = """@page { margin: 22mm 18mm; @bottom-center { content: counter(page); font: 9pt Literata, serif; } }
@page :first { @bottom-center { content: none; } }"""


def write(book: Book, file: IO[bytes]) -> None:
    def put(text: str) -> None:
        file.write(f"{text}\n".encode())

    put(format_html(_HEAD, get_language(), book.campaign.name))
    put(stylesheet(book, lambda font: f"data:font/woff2;base64,{b64encode(asset(f'vendor/literata/{font}')).decode()}"))
    # Each portrait is embedded once, as a style, however many posts show it.
    for key, name in pictures.portraits(book.viewer).items():
        put(
            f'[data-portrait="{key}"] {{ background-image: url("{pictures.data_address(name)}"); color: transparent; }}'
        )
    put(_PAGES)
    put('</style></head><body class="whole"><main>')
    put(str(typeset(book, book.title_page(), pictures.data_address)))
    if book.contents:
        put(f"<nav>{book.table_of_contents(lambda section: f'#{section.anchor}')}</nav>")
    for section in book.sections:
        put(f'<section id="{section.anchor}">')
        for piece in section.pieces():
            put(str(typeset(book, piece, pictures.data_address)))
        put("</section>")
    put("</main></body></html>")
