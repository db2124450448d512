"""A GM reaches only their own campaigns, by any route."""

import pytest
from django.contrib import admin
from django.urls import URLResolver, reverse

from campaigns import actions
from campaigns.ledger.models import Change
from campaigns.models import Role
from characters.hitos import actions as cults
from tests.characters.admin.pages import open_sheet
from tests.table import Table

pytestmark = pytest.mark.django_db


def routes(patterns=None):
    for pattern in admin.site.get_urls() if patterns is None else patterns:
        yield from routes(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern]


@pytest.fixture
def theirs():
    table = Table("hitos", {"SECRETO": {"npc": True, "languages": ["SECRETO"]}, "Ana": {}})
    table.campaign.name = "SECRETO"
    table.campaign.save()
    table.cult = cults.found(table.viewer("GM"), "k", {"name": "SECRETO"}, ["SECRETO"])
    table.stage.write_book({"conditions": {"SECRETO": {"text": "SECRETO"}}})
    return table


def addresses(theirs):
    """Every route of the admin, with whether it names one of their rows. A new model must be added here."""
    rows = {"characters_character": theirs["SECRETO"], "campaigns_campaign": theirs.campaign, "hitos_cult": theirs.cult}
    rows["rulebook_entry"] = theirs.campaign.entries.get(name="SECRETO")
    for route in routes():
        ids = [rows[route.name.rpartition("_")[0]].pk] if route.pattern.converters else []
        yield reverse(f"admin:{route.name}", args=ids), bool(ids)


@pytest.mark.parametrize("seat", [None, Role.PLAYER, Role.SPECTATOR, "owner"])
def test_every_admin_url_as_the_gm_of_another_campaign(theirs, hitos_table, seat):
    user = hitos_table.user("GM")
    if seat == "owner":
        user.is_superuser = user.is_staff = True
        user.save()
    elif seat:
        theirs.stage.seat(user, seat)
    client, owner, changes = hitos_table.client("GM"), theirs.client("GM"), Change.objects.count()
    queries = [{}, {"q": "secreto"}, {"campaign__key": theirs.campaign.key}, {"all": ""}, {"_to_field": "id"}]
    sent = {"name": "Mío", "action": "delete_selected", "_selected_action": theirs["SECRETO"].pk, "post": "yes"}
    for url, is_theirs in addresses(theirs):
        assert "SECRETO" in owner.get(url).text
        for response in (*(client.get(url, query) for query in queries), client.post(url, sent)):
            assert "SECRETO" not in response.text
            assert response.status_code == 404 or not is_theirs
    assert Change.objects.count() == changes


def test_the_admin_has_nothing_but_the_pages_of_campaigns(table):
    assert {model._meta.label for model in admin.site._registry} == {
        "campaigns.Campaign",
        "characters.Character",
        "hitos.Cult",
        "rulebook.Entry",
    }
    ana = f"characters/character/{table['Ana'].pk}"
    for path in ("auth/group/", "accounts/user/", "password_change/", "autocomplete/", "r/1/1/", f"{ana}/delete/"):
        assert table.client("GM").get(f"/admin/{path}").status_code == 404


def test_lists_cannot_be_filtered_through_to_accounts(table):
    query = {"player__user__password__startswith": "m"}
    assert table.client("GM").get(reverse("admin:characters_character_changelist"), query).status_code == 400


def test_players_find_nothing_and_visitors_are_sent_to_sign_in(theirs):
    for url, _ in addresses(theirs):
        assert theirs.client("Ana").get(url).status_code == 404
        assert theirs.client("anonymous").get(url).url == f"{reverse('account_login')}?next={url}"


def test_a_form_is_worthless_once_its_gm_is_not(table):
    page = open_sheet(table, "Ana")
    actions.change_role(table.viewer("GM"), table["Luis"].player, Role.GM)
    actions.change_role(table.viewer("GM"), table.stage.gm, Role.PLAYER)
    assert page.send(xp=9).status_code == 404


def test_choices_are_of_this_campaign_even_for_the_gm_of_both(theirs, hitos_table):
    theirs.stage.seat(hitos_table.user("GM"), Role.GM)
    page = open_sheet(hitos_table, "Ana")
    assert "SECRETO" not in page.text
    helper = {"hitos_help-0-helper": theirs["SECRETO"].pk, "hitos_help-0-bonus": 1}
    for typed in ({"hitos_sheet-0-cult": theirs.cult.pk}, helper):
        assert "SECRETO" not in page.refused(typed).text


def test_posted_ids_cannot_reach_another_campaigns_rows(theirs, hitos_table):
    other = theirs["SECRETO"]
    row, changes = other.languages.get(), Change.objects.count()
    for typed in (
        {"languages-0-id": row.pk, "languages-0-name": "mío"},
        {"languages-0-id": row.pk, "languages-0-DELETE": "on"},
        {"languages-0-character": other.pk, "campaign": theirs.campaign.pk},
        {"hitos_sheet-0-id": other.hitos_sheet.pk, "hitos_sheet-0-character": other.pk, "hitos_sheet-0-drama": 9},
    ):
        open_sheet(hitos_table, "Ana").save(typed)
    assert Change.objects.count() == changes
