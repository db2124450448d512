from typing import IO

from django.http import Http404
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from chronicle.books import as_epub, as_html, as_markdown
from chronicle.books.contents import Book
from chronicle.files import file_name
from core.snapshot import snapshot
from jobs.models import Job
from jobs.tasks import FileTask

FORMATS = {
    "html": ("HTML", as_html.write, "text/html; charset=utf-8"),
    "epub": ("EPUB", as_epub.write, "application/epub+zip"),
    "md": ("Markdown", as_markdown.write, "text/markdown; charset=utf-8"),
}


def require_reader(viewer: Viewer) -> None:
    """A public campaign's visitors get no book."""
    if viewer.role is None:
        raise Http404


class MakeBook(FileTask):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.format, self.write_book, self.content_type = FORMATS[self.arguments["extension"]]

    @property
    def title(self) -> str:
        return _("The book (%(format)s)") % {"format": self.format}

    @property
    def start_url(self) -> str:
        return reverse("chronicle:home", args=[self.campaign_key]) + "#take-away"

    @property
    def file_name(self) -> str:
        return file_name(self.viewer.campaign, self.arguments["extension"])

    def write(self, file: IO[bytes]) -> None:
        require_reader(self.viewer)
        with snapshot():
            self.write_book(Book(self.viewer, self.arguments["origin"], self.progress), file)
