from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from campaigns import pictures


def upload(size=(60, 40), format="JPEG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size).save(file, format, **options)
    return SimpleUploadedFile("holidays.jpg", file.getvalue())


def test_a_photo_is_turned_upright_and_loses_its_metadata_and_name():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ana"
    redrawn = pictures.redraw(upload(exif=exif))
    picture = Image.open(redrawn)
    assert (picture.size, dict(picture.getexif())) == ((40, 60), {})
    assert "holidays" not in redrawn.name


@pytest.mark.parametrize(("size", "side"), [((60, 40), 40), ((600, 900), 512)])
def test_a_portrait_is_square_and_never_enlarged(size, side):
    assert Image.open(pictures.PortraitField().clean(upload(size))).size == (side, side)


@pytest.mark.parametrize(
    ("format", "mode", "kept"), [("PNG", "RGBA", "RGBA"), ("GIF", "P", "RGB"), ("JPEG", "CMYK", "RGB")]
)
def test_colour_modes(format, mode, kept):
    assert Image.open(pictures.redraw(upload(format=format, mode=mode))).mode == kept


@pytest.mark.parametrize(
    ("file", "code"),
    [
        (lambda: SimpleUploadedFile("a.png", b"<svg/>"), "kind"),
        (lambda: upload(format="TIFF"), "kind"),
        (lambda: SimpleUploadedFile("a.png", upload(format="PNG").read()[:50]), "kind"),
        (lambda: SimpleUploadedFile("a.png", bytes(pictures.MAX_MEGABYTES * 2**20 + 1)), "bytes"),
        (lambda: upload((8001, 8000), "PNG", "1"), "pixels"),
    ],
)
def test_refusals_name_their_cause(file, code):
    with pytest.raises(ValidationError) as refusal:
        pictures.redraw(file())
    assert refusal.value.code == code
