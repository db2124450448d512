"""Uploaded pictures. Each is drawn afresh, so nothing that came in the file is ever served."""

import logging
import secrets
import subprocess
import sys
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.http import FileResponse, Http404
from django.utils.functional import lazy
from django.utils.translation import gettext as _

from campaigns import picture_queue

logger = logging.getLogger(__name__)

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 64
MAX_SECONDS = 30
# Windows knows a HEIC file only by its extension.
ACCEPT = "image/jpeg,image/png,image/webp,image/gif,image/heic,image/heif,.heic,.heif"
PORTRAIT_SIDE = 512
PICTURE_SIDE = 1600
PROGRAM = Path(__file__).with_name("picture_process.py")


def limits() -> str:
    return _("JPEG, PNG, WebP, HEIC or GIF, up to %(megabytes)s MB and %(megapixels)s megapixels.") % {
        "megabytes": MAX_MEGABYTES,
        "megapixels": MAX_MEGAPIXELS,
    }


def too_large() -> str:
    return _("That file is too large.") + " " + limits()


def input_attributes() -> dict[str, Any]:
    """Attributes for a file input, with which the page's script refuses too large a file before sending it."""
    return {"accept": ACCEPT, "data-most": MAX_MEGABYTES * 2**20, "data-too-large": lazy(too_large, str)()}


def redraw(upload: "File[Any]", *, side: int = PICTURE_SIDE, square: bool = False) -> "ContentFile[bytes]":
    """A WebP no larger than `side`, upright, in sRGB, with a random name and no metadata. Raises ValidationError."""
    if upload.size > MAX_MEGABYTES * 2**20:
        raise ValidationError(too_large(), code="bytes")
    command = [sys.executable, "-P", str(PROGRAM), str(side), str(MAX_MEGAPIXELS), "square" if square else "whole"]
    with picture_queue.turn(picture_queue.current_user_id()):
        upload.seek(0)
        try:
            done = subprocess.run(command, input=upload.read(), capture_output=True, timeout=MAX_SECONDS)
        except subprocess.TimeoutExpired:
            raise _too_heavy() from None
    if done.returncode:
        raise _refusal(done.stderr.decode(errors="replace"))
    return ContentFile(done.stdout, name=f"{secrets.token_hex(12)}.webp")


def _refusal(said: str) -> ValidationError:
    if "refused: kind" in said:
        return ValidationError(_("That file is not a picture, or is damaged.") + " " + limits(), code="kind")
    if "refused: pixels" in said:
        return ValidationError(_("That picture has too many pixels.") + " " + limits(), code="pixels")
    if "refused: heavy" not in said:
        # Some decoders abort when they run out of memory.
        logger.warning("Drawing a picture failed: %s", said.strip()[-1000:])
    return _too_heavy()


def _too_heavy() -> ValidationError:
    said = _("That picture takes too much memory to open, or is damaged. Save it smaller, or as an ordinary JPEG.")
    return ValidationError(said, code="heavy")


_drawn: "WeakKeyDictionary[File[Any], File[Any] | ValidationError]" = WeakKeyDictionary()


class PictureField(forms.FileField):
    """Cleans an upload to the redrawn file."""

    side, square = PICTURE_SIDE, False

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.widget.attrs |= input_attributes()

    def to_python(self, data: Any) -> "File[Any] | None":
        if not (upload := super().to_python(data)):
            return None
        self.redraw_early(upload)
        if isinstance(drawn := _drawn.pop(upload), ValidationError):
            raise drawn
        return drawn

    @classmethod
    def redraw_early(cls, upload: "File[Any]") -> None:
        """Redraw an upload before the form's transaction starts, since it takes too long to hold a lock meanwhile."""
        if upload not in _drawn:
            try:
                _drawn[upload] = redraw(upload, side=cls.side, square=cls.square)
            except ValidationError as error:
                # A copy, without the traceback that would keep the upload alive.
                _drawn[upload] = ValidationError(error.message, code=error.code)


class PortraitField(PictureField):
    side, square = PORTRAIT_SIDE, True


def serve(name: str) -> FileResponse:
    """Send a stored picture; the caller checks permissions. Names are never reused, so browsers may cache it."""
    try:
        file = default_storage.open(name)
    except FileNotFoundError as error:
        raise Http404 from error
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    # Said outright: Python guesses the type from a file that not every system has.
    return FileResponse(file, content_type="image/webp", headers=headers)
