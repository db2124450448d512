"""Uploaded pictures. Each is drawn afresh, so nothing that came in the file is ever served."""

import secrets
import warnings
from io import BytesIO
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.http import FileResponse, Http404
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 64
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
PORTRAIT_SIDE = 512
PICTURE_SIDE = 1600


def limits() -> str:
    return _("JPEG, PNG, WebP or GIF, up to %(megabytes)s MB and %(megapixels)s megapixels.") % {
        "megabytes": MAX_MEGABYTES,
        "megapixels": MAX_MEGAPIXELS,
    }


def redraw(upload: "File[Any]", *, side: int = PICTURE_SIDE, square: bool = False) -> "ContentFile[bytes]":
    """A WebP no larger than `side`, upright, with a random name and no metadata. Raises ValidationError."""
    if upload.size > MAX_MEGABYTES * 2**20:
        raise ValidationError(_("That file is too large.") + " " + limits(), code="bytes")
    too_many_pixels = ValidationError(_("That picture has too many pixels.") + " " + limits(), code="pixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(upload, formats=FORMATS) as opened:
            # Known from the header, before anything is unpacked.
            if opened.width * opened.height > MAX_MEGAPIXELS * 10**6:
                raise too_many_pixels
            opened.draft(None, (side, side))
            picture = ImageOps.exif_transpose(opened).convert("RGBA" if opened.has_transparency_data else "RGB")
    except Image.DecompressionBombError as error:
        raise too_many_pixels from error
    except (OSError, ValueError, SyntaxError) as error:
        raise ValidationError(_("That file is not a picture, or is damaged.") + " " + limits(), code="kind") from error
    if square:
        side = min(side, *picture.size)
        # Faces are usually above the middle.
        picture = ImageOps.fit(picture, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.25))
    else:
        picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    picture.info.clear()
    drawn = BytesIO()
    picture.save(drawn, "WEBP", quality=85)
    return ContentFile(drawn.getvalue(), name=f"{secrets.token_hex(12)}.webp")


class PictureField(forms.FileField):
    """Cleans an upload to the redrawn file."""

    side, square = PICTURE_SIDE, False

    def to_python(self, data: Any) -> "File[Any] | None":
        upload = super().to_python(data)
        return upload and redraw(upload, side=self.side, square=self.square)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"accept": ",".join(f"image/{format.lower()}" for format in FORMATS)}


class PortraitField(PictureField):
    side, square = PORTRAIT_SIDE, True


def serve(name: str) -> FileResponse:
    """For a view that has checked who is asking. A name is never reused, so the browser may keep it for good."""
    try:
        file = default_storage.open(name)
    except FileNotFoundError as error:
        raise Http404 from error
    return FileResponse(file, headers={"Cache-Control": "private, max-age=31536000, immutable"})
