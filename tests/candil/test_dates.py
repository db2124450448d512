"""Each language writes its dates in one style, which is kept in candil/formats/."""

from datetime import UTC, datetime

import pytest
from django.urls import reverse

from candil.accounts.models import User


@pytest.mark.parametrize(("language", "written"), [("es", "5 mar 2024, 18:30"), ("en", "5 Mar 2024, 18:30")])
def test_a_post_has_the_same_date_everywhere(table, language, written):
    table.post("GM", "Llueve.")
    table.scene.posts.update(created_at=datetime(2024, 3, 5, 18, 30, tzinfo=UTC))
    User.objects.update(language=language, time_zone="UTC")
    client, search = table.client("Ana"), reverse("chronicle:search", args=[table.campaign.key])
    for url in (table.campaign.get_absolute_url(), table.url("scene"), f"{search}?q=llueve"):
        assert written in client.get(url).text, url
