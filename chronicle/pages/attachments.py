"""A page's PDF. It is never opened here, and always sent as a download, so it cannot run in the site's name."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import FileResponse, Http404
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaigns.ids import new_key
from chronicle.models import Page

MAX_MEGABYTES = 20
# Readers accept this much rubbish before a PDF's signature, and some scanners write it.
_HEADER_BYTES = 1024


def checked(file: "File[Any]") -> "File[Any]":
    """The file under a name of ours. Raises ValidationError."""
    if file.size > MAX_MEGABYTES * 2**20:
        raise ValidationError(_("A PDF can be up to %(limit)s MB.") % {"limit": MAX_MEGABYTES})
    if b"%PDF-" not in file.read(_HEADER_BYTES):
        raise ValidationError(_("That file is not a PDF. A picture goes in the page's text."))
    file.seek(0)
    return File(file, f"{new_key()}.pdf")


class PdfField(forms.FileField):
    def __init__(self) -> None:
        super().__init__(label="PDF", required=False, widget=forms.FileInput({"accept": "application/pdf,.pdf"}))

    def clean(self, data: Any, initial: Any = None) -> Any:
        file = super().clean(data, initial)
        return file and checked(file)


def forget(page: Page) -> None:
    """Delete its file once the change has committed."""
    if name := page.pdf.name:
        transaction.on_commit(lambda: default_storage.delete(name))


def serve(page: Page) -> FileResponse:
    if not page.pdf.name:
        raise Http404
    try:
        file = default_storage.open(page.pdf.name)
    except FileNotFoundError as error:
        raise Http404 from error
    name = f"{slugify(page.title, allow_unicode=True) or 'candil'}.pdf"
    headers = {"Cache-Control": "private, no-cache"}
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/pdf", headers=headers)
