from datetime import UTC, datetime

import pytest
from django.db import connection

from campaigns.models import Audience, Campaign, Member
from campaigns.prepared import prepared, reading_ahead
from characters.models import Character
from tests.table import Table


@prepared
def campaigns(keys):
    return Campaign.objects.filter(key__in=keys).order_by("pk")


@prepared
def seats(campaign, role):
    found = Member.objects.filter(campaign=campaign).select_related("user").order_by("pk")
    return found if role is None else found.filter(role=role)


@prepared
def audiences(campaign):
    return Audience.objects.filter(campaign=campaign).values_list("pk", "characters")


def test_each_call_has_its_own_values(table):
    other = Table(cast={}).campaign
    assert [seat.role for seat in seats(table.campaign.pk, None)] == ["gm", "player", "player"]
    assert [seat.user for seat in seats(table.campaign.pk, "gm")] == [table.user("GM")]
    assert [seat.campaign_id for seat in seats(other.pk, "gm")] == [other.pk]
    assert seats(other.pk, "gm' OR ''='").first() is None


@pytest.mark.parametrize("strangers", [0, 1, 7, 8, 40])
def test_lists_of_any_length(table, strangers):
    keys = [f"no{number}" for number in range(strangers)]
    assert list(campaigns(keys)) == []
    assert list(campaigns([*keys, table.campaign.key])) == [table.campaign]


def test_reading_ahead_is_one_query_and_gives_what_each_would(table, django_assert_num_queries):
    table.post("GM", "Psst", to=["Ana"])
    moment = datetime(2026, 1, 15, 23, 2, tzinfo=UTC)
    Campaign.objects.update(paused_at=moment, options={"a": [1]}, public=True)
    reads = audiences(table.campaign.pk), campaigns([]), seats(table.campaign.pk, None), campaigns([table.campaign.key])
    apart = [sorted(reads[0]), *map(list, reads[1:])]
    with django_assert_num_queries(1), reading_ahead(*reads):
        together = [list(read) for read in reads]
    assert together == apart
    [campaign] = together[-1]
    assert (campaign.paused_at, campaign.options) == (moment, {"a": [1]})
    assert campaign.public is True


def test_a_write_discards_what_was_read_ahead(table):
    read = campaigns([table.campaign.key])
    with reading_ahead(read), reading_ahead():
        Campaign.objects.update(name="Otra")
        assert read.first().name == "Otra"


def test_misuse_is_refused(db):
    with pytest.raises(TypeError, match="as it is"):
        prepared(lambda pk: Campaign.objects.filter(pk=pk + 1))(1)
    with pytest.raises(TypeError, match="not Campaign"):
        seats(Campaign(), None)
    by_name = prepared(lambda: Character.objects.order_by("name"))
    with pytest.raises(TypeError, match="no order"), reading_ahead(by_name()):
        pass


def test_a_percent_sign_is_text_and_postgresql_plans_a_read_once(table):
    @prepared
    def named(name):
        return Character.objects.filter(name=name).exclude(alias__contains="%s").values_list("name")

    assert [list(named(name)) for name in ("Ana", "%s $1", "Luis")] == [[("Ana",)], [], [("Luis",)]]
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement FROM pg_prepared_statements")
            assert any('"name" = $1' in statement for (statement,) in cursor.fetchall())
