import logging

from django.apps import apps
from django.db import transaction
from django.urls import reverse

from campaigns import safety
from campaigns.models import Campaign
from tests.notices.office import work


def url(table):
    return reverse("campaigns:safety", args=[table.campaign.key])


def is_paused(table):
    return Campaign.objects.get(pk=table.campaign.pk).paused_at is not None


def whole_database():
    """Less the ids that are drawn anew each time, which a rollback does not give back."""
    tables = {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}
    for row in tables["notices.Notice"]:
        del row["id"]
    return tables


def test_the_database_and_the_log_are_the_same_whoever_asks(table, monkeypatch, caplog):
    clients = [table.client(name) for name in ("GM", "Ana", "Luis", "spectator")]
    moment = safety.timezone.now()
    monkeypatch.setattr("django.utils.timezone.now", lambda: moment)
    caplog.set_level(logging.INFO)
    left = []
    for client in clients:
        with transaction.atomic():
            client.post(url(table), {"pause": ""}, follow=True)
            work()
            assert is_paused(table)
            left.append(whole_database())
            transaction.set_rollback(True)
    assert all(one == left[0] for one in left)
    assert len(left[0]["notices.Notice"]) == 1
    assert caplog.records == []


def test_a_pause_shows_in_every_scene_and_open_tab_until_the_gm_lifts_it(table):
    other, luis = table.stage.scene("La taberna", ["Luis"]), table.client("Luis")
    table.client("Ana").post(url(table), {"pause": ""})
    for scene in (table.scene, other):
        assert "alert-warning paused" in table.page("Luis", scene)
    assert "alert-warning paused" in luis.get(table.url("news")).text
    assert luis.get(table.url("news") + "?paused").status_code == 204
    assert luis.post(url(table), {"resume": ""}).status_code == 404
    table.client("GM").post(url(table), {"resume": ""})
    assert not is_paused(table)
    assert "paused" not in luis.get(table.url("news") + "?paused").text


def test_anyone_at_the_table_adds_a_line_and_only_the_gm_removes_it(table):
    ana = table.client("Ana")
    for text, kind in (("Tortura", "veil"), ("  Arañas ", "line"), ("aranas", "line"), ("\u200b", "line")):
        ana.post(url(table), {"text": text, "kind": kind})
    spiders, torture = safety.boundaries(table.viewer("Luis"))
    assert [(one.kind, one.text) for one in (spiders, torture)] == [("line", "Arañas"), ("veil", "Tortura")]
    assert "Arañas" in table.client("spectator").get(url(table)).text
    assert ana.post(url(table), {"remove": spiders.key}).status_code == 404
    assert "Arañas" not in table.client("GM").post(url(table), {"remove": spiders.key}, follow=True).text


def test_the_list_has_a_limit_that_keeps_what_was_typed(table, monkeypatch):
    monkeypatch.setattr(safety, "MOST_BOUNDARIES", 0)
    assert 'value="Arañas"' in table.client("Ana").post(url(table), {"text": "Arañas", "kind": "line"}).text
    assert safety.boundaries(table.viewer("Ana")) == []


def test_it_is_the_tables_business_even_in_a_public_campaign(table):
    Campaign.objects.update(public=True)
    assert table.client("outsider").post(url(table), {"pause": ""}).status_code == 404
    assert not is_paused(table)
    safety.ask_for_pause(table.viewer("Ana"))
    assert table.client("outsider").get(url(table)).status_code == 404
    assert "paused" not in table.page("outsider")
