import tempfile

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view
from candil.chronicle.archive.snapshot import snapshot
from candil.chronicle.books import as_epub, as_html, as_markdown
from candil.chronicle.books.contents import Book
from candil.chronicle.files import download

FORMATS = {
    "html": (as_html.write, "text/html; charset=utf-8"),
    "epub": (as_epub.write, "application/epub+zip"),
    "md": (as_markdown.write, "text/markdown; charset=utf-8"),
}


@require_safe
@campaign_view
def book(request: HttpRequest, viewer: Viewer, extension: str) -> FileResponse:
    if viewer.role is None:
        raise Http404
    write, content_type = FORMATS[extension]
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with snapshot():
        write(Book(viewer, settings.SITE_URL or f"{request.scheme}://{request.get_host()}"), file)
    return download(file, viewer.campaign, extension, content_type)
