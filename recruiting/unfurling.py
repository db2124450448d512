"""The picture that a chat shows beside an advert's link. It is a JPEG, since not every chat shows WebP."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from campaigns.accents import INKS
from chronicle.books import cover, pictures

SIZE = (1200, 630)


@lru_cache(maxsize=50)
def preview(cover_name: str, accent: str) -> bytes:
    """The cover, or else a flame. A cover's name is never reused, so the result can be kept."""
    if cover_name:
        picture = ImageOps.fit(Image.open(BytesIO(pictures.as_jpeg(cover_name))), SIZE)
    else:
        glow = Image.new("RGB", (120, 63), cover.NIGHT)
        ImageDraw.Draw(glow).circle((60, 34), 15, INKS[accent])
        picture = glow.filter(ImageFilter.GaussianBlur(16)).resize(SIZE, Image.Resampling.BICUBIC)
        ImageDraw.Draw(picture).polygon(cover.flame(440, 130), cover.FLAME)
        ImageDraw.Draw(picture).polygon(cover.flame(423, 56), cover.CORE)
    drawn = BytesIO()
    picture.save(drawn, "JPEG", quality=85)
    return drawn.getvalue()
