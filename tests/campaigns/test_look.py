import re

import pytest
from django.conf import settings

from campaigns.accents import Accent

THEMES = ("light", "dark")
TONES = ("accent", "success", "danger", "warning", "secret")
PAIRS = [
    *((ink, paper) for ink in ("text", "muted", *TONES) for paper in ("page", "surface", "sunken")),
    *((ink, f"{tone}-soft") for tone in TONES for ink in (tone, "text", "muted")),
    ("on-accent", "accent"),
    ("on-accent", "danger"),
]


def luminance(colour):
    channels = [byte / 255 for byte in bytes.fromhex(colour)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def too_faint(css, theme):
    tokens = re.findall(r"--([\w-]+): var\(--by-day, #(\w{6})\) var\(--by-night, #(\w{6})\)", css)
    light = {name: luminance(colours[THEMES.index(theme)]) + 0.05 for name, *colours in tokens}
    return [(a, b) for a, b in PAIRS if max(light[a] / light[b], light[b] / light[a]) < 4.5]


@pytest.mark.parametrize("theme", THEMES)
def test_text_colours_reach_aa_contrast(theme):
    assert too_faint((settings.ASSETS_DIR / "static/css/candil.css").read_text(encoding="utf-8"), theme) == []


@pytest.mark.django_db
@pytest.mark.parametrize(("cookie", "expected"), [("dark", ["dark"]), ("light", ["light"]), ("sepia", [])])
def test_the_page_arrives_in_the_remembered_theme(client, cookie, expected):
    client.cookies["theme"] = cookie
    assert re.findall(r'data-theme="(\w*)"', client.get("/").text) == expected


@pytest.mark.parametrize("accent", Accent.values)
def test_every_accent_reaches_aa_contrast(accent):
    folder = settings.ASSETS_DIR / "static/css"
    own = re.search(rf'data-accent="{accent}".*', (folder / "face.css").read_text(encoding="utf-8"))[0]
    css = (folder / "candil.css").read_text(encoding="utf-8") + own
    assert [too_faint(css, theme) for theme in THEMES] == [[], []]
