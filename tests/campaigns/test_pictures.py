import mimetypes
from io import BytesIO
from pathlib import Path

import pytest
import pyvips
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from campaigns import pictures

# 96 by 64, in Display P3, orange with its left half black, and to be turned clockwise, as a phone saves it.
HEIC = Path(__file__).with_name("portrait.heic").read_bytes()
ORANGE_IN_P3, ORANGE_IN_SRGB = (200, 100, 50), (215, 93, 31)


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
        (lambda: SimpleUploadedFile("a.jpg", upload((600, 400)).read()[:-2000]), "kind"),
        (lambda: SimpleUploadedFile("a.heic", HEIC[:-200]), "kind"),
        (lambda: upload((8000, 8000), "GIF", "P"), "heavy"),
    ],
)
def test_refusals_name_their_cause(file, code):
    with pytest.raises(ValidationError) as refusal:
        pictures.redraw(file())
    assert refusal.value.code == code


def drawn(content):
    return Image.open(pictures.redraw(SimpleUploadedFile("a", content)))


def test_an_iphones_picture_comes_out_upright_and_in_its_colours():
    picture = drawn(HEIC)
    assert picture.size == (64, 96)
    assert picture.getpixel((32, 10)) == pytest.approx((0, 0, 0), abs=4)
    assert picture.getpixel((32, 86)) == pytest.approx(ORANGE_IN_SRGB, abs=4)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp"])
def test_a_colour_profile_is_converted_and_then_dropped(suffix):
    tagged = pyvips.Image.black(9, 9, bands=3).copy(interpretation="srgb").icc_transform("p3")
    picture = drawn((tagged + ORANGE_IN_P3).cast("uchar").write_to_buffer(suffix))
    assert picture.getpixel((4, 4)) == pytest.approx(ORANGE_IN_SRGB, abs=4)
    assert "icc_profile" not in picture.info


@pytest.mark.parametrize(
    ("mode", "colour", "options", "expected"),
    [
        pytest.param("I;16", 0x8080, {}, (128, 128, 128), id="16-bit grey"),
        pytest.param("LA", (60, 128), {}, (60, 60, 60, 128), id="grey with transparency"),
        pytest.param("RGB", (200, 100, 50), {}, (200, 100, 50), id="no profile"),
        pytest.param("RGB", (200, 100, 50), {"icc_profile": b"rubbish" * 40}, (200, 100, 50), id="damaged profile"),
    ],
)
def test_tones_are_kept(mode, colour, options, expected):
    Image.new(mode, (9, 9), colour).save(file := BytesIO(), "PNG", **options)
    assert drawn(file.getvalue()).getpixel((4, 4)) == pytest.approx(expected, abs=3)


def test_a_mistyped_exif_tag_is_passed_over():
    turned = b"\x01\x12\0\x03\0\0\0\x01\0\x06\0\0"
    resolution_as_text = b"\x01\x1a\0\x02\0\0\0\x04abc\0"
    exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x02" + turned + resolution_as_text + bytes(4)
    assert Image.open(pictures.redraw(upload(exif=exif))).size == (40, 60)


@pytest.mark.parametrize(("size", "shrunk"), [((4000, 1000), (1600, 400)), ((16000, 1), (1600, 1))])
def test_a_webp_is_shrunk_whatever_its_shape(size, shrunk):
    assert Image.open(pictures.redraw(upload(size, "WEBP"))).size == shrunk


def test_a_picture_is_served_as_webp_on_a_system_that_knows_no_such_type(monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda name: (None, None))
    response = pictures.serve(default_storage.save("a.webp", pictures.redraw(upload())))
    response.file_to_stream.close()
    assert response["Content-Type"] == "image/webp"
