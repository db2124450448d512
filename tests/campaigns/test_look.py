import re

import pytest
from django.conf import settings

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


@pytest.mark.parametrize("theme", THEMES)
def test_text_colours_reach_aa_contrast(theme):
    css = (settings.ASSETS_DIR / "static/css/candil.css").read_text(encoding="utf-8")
    tokens = re.findall(r"--([\w-]+): var\(--by-day, #(\w{6})\) var\(--by-night, #(\w{6})\)", css)
    light = {name: luminance(colours[THEMES.index(theme)]) + 0.05 for name, *colours in tokens}
    assert [(a, b) for a, b in PAIRS if max(light[a] / light[b], light[b] / light[a]) < 4.5] == []


@pytest.mark.django_db
@pytest.mark.parametrize(("cookie", "expected"), [("dark", ["dark"]), ("light", ["light"]), ("sepia", [])])
def test_the_page_arrives_in_the_remembered_theme(client, cookie, expected):
    client.cookies["theme"] = cookie
    assert re.findall(r'data-theme="(\w*)"', client.get("/").text) == expected
