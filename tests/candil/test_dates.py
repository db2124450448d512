"""Each language writes its dates in one style, which is kept in candil/formats/."""

import re
from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.urls import reverse

from accounts.models import User


@pytest.mark.parametrize(("language", "written"), [("es", "5 mar 2024, 18:30"), ("en", "5 Mar 2024, 18:30")])
def test_a_post_has_the_same_date_everywhere(table, language, written):
    table.post("GM", "Llueve.")
    table.scene.posts.update(created_at=datetime(2024, 3, 5, 18, 30, tzinfo=UTC))
    User.objects.update(language=language, time_zone="UTC")
    client, search = table.client("Ana"), reverse("chronicle:search", args=[table.campaign.key])
    for url in (table.campaign.get_absolute_url(), table.url("scene"), f"{search}?q=llueve"):
        assert written in client.get(url).text, url


def test_no_template_spells_out_a_format():
    """The two that are left are for machines: <time> and a time field."""
    used = set()
    for path in (settings.ASSETS_DIR / "templates").rglob("*.*"):
        used |= set(re.findall(r"""\|(?:date|time):(?:_\()?["']([^"']+)""", path.read_text(encoding="utf-8")))
    assert {name for name in used if not name.endswith("_FORMAT")} == {"c", "H:i"}
