"""A cover for the e-reader's shelf: the title under the campaign's cover, or by the light of a flame."""

import math
from io import BytesIO
from textwrap import wrap

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from campaigns.accents import INKS
from chronicle.books import pictures
from chronicle.books.contents import Book
from chronicle.books.typesetting import FONTS, asset

WIDTH, HEIGHT = 1200, 1800
NIGHT, GLOW, FLAME, CORE, PAPER = "#12141c", "#6b4218", "#f0b35c", "#fff0c2", "#e7e0d2"


def cover(book: Book) -> bytes:
    glow = Image.new("RGB", (WIDTH // 10, HEIGHT // 10), NIGHT)
    ImageDraw.Draw(glow).circle((WIDTH // 20, 50), 22, GLOW)
    picture = glow.filter(ImageFilter.GaussianBlur(16)).resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)
    draw = ImageDraw.Draw(picture)
    ink = INKS[book.campaign.accent]
    if book.cover:
        with Image.open(BytesIO(pictures.as_jpeg(book.cover))) as art:
            picture.paste(ImageOps.fit(art, (WIDTH - 120, 720)), (60, 60))
    else:
        draw.polygon(flame(600, 115), FLAME)
        draw.polygon(flame(585, 50), CORE)
    draw.rectangle((60, 60, WIDTH - 60, HEIGHT - 60), outline=ink, width=4)
    size = 120 if len(book.campaign.name) < 45 else 76
    title = "\n".join(wrap(book.campaign.name, 1750 // size))
    draw.text(
        (WIDTH / 2, 1150 if book.cover else 1050),
        title,
        PAPER,
        _font(size),
        anchor="mm",
        align="center",
        spacing=size // 3,
    )
    draw.text((WIDTH / 2, 1580), book.campaign.get_system_display(), ink, _font(48), anchor="mm")
    drawn = BytesIO()
    picture.save(drawn, "JPEG", quality=88)
    return drawn.getvalue()


def flame(base: int, size: int) -> list[tuple[float, float]]:
    angles = (step * math.tau / 120 for step in range(120))
    return [
        (WIDTH / 2 + 0.7 * size * math.sin(a) * math.sin(a / 2) ** 1.5, base - size * (1 + math.cos(a))) for a in angles
    ]


def _font(size: int) -> ImageFont.FreeTypeFont:
    try:
        return ImageFont.truetype(BytesIO(asset(f"vendor/literata/{FONTS[0]}")), size)
    except OSError:  # not every build of Pillow reads WOFF2
        return ImageFont.load_default(size)  # type: ignore[return-value]
