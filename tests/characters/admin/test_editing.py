from io import BytesIO

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaigns.actions import TableError
from campaigns.ledger.models import Event
from characters.actions.edit import editing_sheet
from characters.hitos import actions as cults
from characters.hitos.models import Cult
from posts.actions.void import void_event
from rules.hitos.gear import CLASSES
from tests.audit import discrepancies
from tests.characters.admin.pages import OpenPage, open_house_rules, open_sheet
from tests.table import Table

pytestmark = pytest.mark.django_db


def edits(table):
    return table.campaign.events.filter(kind=Event.Kind.EDIT)


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_saving_an_untouched_page_changes_nothing(system):
    table = Table(system, {"Ana": {"background": "Una línea\ny otra", "counters": {"Vitae": 3}}})
    open_sheet(table, "Ana").save()
    open_house_rules(table).save()
    table.campaign.refresh_from_db()
    assert (edits(table).count(), table["Ana"].background, table.campaign.options) == (0, "Una línea\ny otra", {})


def test_an_edit_is_one_event_with_its_reason_and_leads_back_to_the_sheet(table):
    typed = {"wod_sheet-0-strength": 4, "counters-0-name": "Vitae", "counters-0-value": 5, "languages-0-DELETE": "on"}
    response = open_sheet(table, "Ana").save(typed, edit_reason="Abrazada")
    event = edits(table).get()
    assert (event.text, event.by, event.changes.count()) == ("Abrazada", table.stage.gm, 3)
    assert response.url == table["Ana"].get_absolute_url()
    assert not LogEntry.objects.exists()
    assert list(discrepancies()) == []


def test_health_is_edited_as_boxes_in_any_order(table):
    page = open_sheet(table, "Ana")
    assert page.data["wod_sheet-0-health"] == [""] * 7
    page.save({"wod_sheet-0-health": ["/", "", "*", "X", "/", "/", "X"]})
    assert table["Ana"].wod_sheet.health == "*XX///"


def test_the_state_follows_the_last_box(table):
    open_sheet(table, "Ana").save({"wod_sheet-0-health": ["X"] * 7})
    assert table["Ana"].wod_sheet.state == "dying"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"wod_sheet-0-strength": 6}, "Solo un PNJ puede pasar de 5"),
        ({"wod_sheet-0-willpower": 9}, "4 como mucho"),
        ({"wod_sheet-0-health": ["Z"]}, "/, X o *"),
        ({"name": " MATON "}, "Matón ya se llama así"),
        ({"alias": "luís"}, "Luis ya se llama así"),
        ({"name": "\u200b"}, "Escribe un nombre"),
        ({"languages-1-name": "LATIN"}, "ya está en la lista"),
        ({"counters-0-name": "Vitae", "counters-0-value": 11}, "máximo"),
        ({"xp": 10**30}, "menor o igual"),
        ({"edit_reason": "x" * 501}, "500"),
    ],
)
def test_impossible_values_are_refused_with_the_reason_and_nothing_is_lost(table, typed, reason):
    page = open_sheet(table, "Ana").refused(typed, gm_notes="Un secreto")
    assert reason in str(page.response.context["errors"])
    assert page.data["gm_notes"] == ["Un secreto"]
    assert (edits(table).count(), table["Ana"].gm_notes) == (0, "")


def test_a_stale_form_keeps_the_wound_and_the_edit(table):
    page = open_sheet(table, "Ana")
    table.post("GM", "[daño Ana, 3 letal] [px Ana, +2]")
    page.save({"wod_sheet-0-strength": 4})
    ana = table["Ana"]
    assert (ana.wod_sheet.health, ana.xp, ana.wod_sheet.strength) == ("XXX", 2, 4)


def test_a_stale_form_that_is_refused_once_still_keeps_the_wound(table):
    page = open_sheet(table, "Ana")
    table.post("GM", "[daño Ana, 1 letal]")
    page = page.refused({"wod_sheet-0-strength": 9, "xp": 7})
    table.post("GM", "[daño Ana, 1 letal]")
    page.save({"wod_sheet-0-strength": 4})
    assert (table["Ana"].wod_sheet.health, table["Ana"].xp) == ("XX", 7)


def test_a_real_conflict_is_shown_and_saving_again_keeps_the_gms_value(table):
    page = open_sheet(table, "Ana")
    table.post("GM", "[daño Ana, 3 letal] [px Ana, +2]")
    page = page.refused({"wod_sheet-0-health": ["/"], "wod_sheet-0-strength": 4})
    [conflict] = page.response.context["conflicts"]
    assert "XXX" in conflict
    assert table["Ana"].wod_sheet.strength == 3
    page.save()
    ana = table["Ana"]
    assert (ana.wod_sheet.health, ana.wod_sheet.strength, ana.xp) == ("/", 4, 2)


def test_making_the_same_change_as_a_post_is_no_conflict(table):
    page = open_sheet(table, "Ana")
    table.post("GM", "[px Ana, +2]")
    page.save(xp=2)
    assert edits(table).count() == 0


def test_rows_that_posts_made_and_removed_meanwhile_stay_so(hitos_table):
    table = hitos_table
    table.post("Ana", '[aspecto Exboxeadora, narrativo, agotar, "Conozco al portero"]')
    page = open_sheet(table, "Ana")
    assert page.data["hitos_exhausted-0-text"] == ["Exboxeadora"]
    table.post("GM", "[sesión] [degeneración Ana, +1]")
    page.save({"languages-1-name": "griego"})
    ana = table["Ana"]
    assert (ana.hitos_exhausted.count(), ana.hitos_marks.count(), ana.languages.count()) == (0, 1, 2)


def test_rows_are_matched_by_id_when_their_places_shift():
    table = Table("wod", {"Ana": {"counters": {"Vitae": 5, "Maná": 5}}})
    page = open_sheet(table, "Ana")
    open_sheet(table, "Ana").save({"counters-0-DELETE": "on"})
    table.post("Ana", "[gastar Maná, 2]")
    page.save({"counters-1-maximum": 8})
    assert list(table["Ana"].counters.values_list("name", "value", "maximum")) == [("Maná", 3, 8)]


def test_changing_a_row_that_has_gone_is_a_conflict_and_can_bring_it_back(table):
    page = open_sheet(table, "Ana")
    with editing_sheet(table["Ana"], table.stage.gm) as ana:
        ana.languages.all().delete()
    page = page.refused({"languages-0-name": "latín clásico"})
    assert len(page.response.context["conflicts"]) == 1
    page.save()
    assert table["Ana"].languages.get().name == "latín clásico"


def test_removing_a_row_that_has_changed_is_a_conflict():
    table = Table("wod", {"Ana": {"counters": {"Vitae": 5}}})
    page = open_sheet(table, "Ana")
    table.post("Ana", "[gastar Vitae, 2]")
    page = page.refused({"counters-0-DELETE": "on"})
    assert table["Ana"].counters.exists()
    page.save()
    assert not table["Ana"].counters.exists()


def test_a_stale_form_does_not_hide_one_that_has_appeared():
    table = Table("wod", {"Ana": {}, "Sombra": {"npc": True, "known": False}})
    page = open_sheet(table, "Sombra")
    table.post("Sombra", "Hola.")
    page.save(xp=1)
    assert table["Sombra"].known


def test_a_portrait_is_redrawn(table):
    file = BytesIO()
    Image.new("RGB", (40, 60)).save(file, "PNG")
    open_sheet(table, "Ana").save(new_portrait=SimpleUploadedFile("ana.png", file.getvalue()))
    with Image.open(table["Ana"].portrait.path) as stored:
        assert (stored.format, stored.size) == ("WEBP", (40, 40))


def test_house_rules_are_reached_from_the_settings_and_apply_to_the_next_post(table):
    page = open_house_rules(table)
    assert page.url in table.client("GM").get(reverse("campaigns:settings", args=[table.campaign.key])).text
    page.save({"wod_weapons-0-name": "Guadaña", "wod_weapons-0-damage": 3}, wound_penalties="on")
    table.campaign.refresh_from_db()
    assert table.campaign.options == {"wound_penalties": True}
    table.post("Ana", "[ataque Matón, con guadana]", dice=[8, 1, 1])
    assert table["Matón"].wod_sheet.health == "XXXX"


def test_two_gms_switches_do_not_undo_each_other(hitos_table):
    page = open_house_rules(hitos_table)
    open_house_rules(hitos_table).save(default_difficulty=18)
    assert "100" in str(page.refused(default_difficulty=101).response.context["errors"])
    page.save(initiative_order="descending")
    hitos_table.campaign.refresh_from_db()
    assert hitos_table.campaign.options == {"default_difficulty": 18, "initiative_order": "descending"}


def test_the_table_sees_who_changed_which_switch_from_what(table):
    open_house_rules(table).save({"wod_traits-0-name": "Gnosis"}, wound_penalties="on")
    open_house_rules(table).save(wound_penalties=None, strict_order="on")
    ana, address = table.client("Ana"), reverse("characters:house_rules", args=[table.campaign.key])
    assert address in ana.get(reverse("campaigns:table", args=[table.campaign.key])).text
    page = ana.get(address)
    assert [(one.by, one.switch, before, after) for one, _label, before, after in page.context["changes"]] == [
        (table.stage.gm, "strict_order", "no", "sí"),
        (table.stage.gm, "wound_penalties", "sí", "no"),
        (table.stage.gm, "wound_penalties", "no", "sí"),
    ]
    assert "sí → no" in page.text
    assert "Gnosis" not in page.text
    assert table.client("outsider").get(address).status_code == 404


def test_a_cult_has_its_page(hitos_table):
    cult = cults.found(hitos_table.viewer("GM"), "k", {"name": "La Logia"}, [])
    page = OpenPage(hitos_table.client("GM"), reverse("admin:hitos_cult_change", args=[cult.pk]))
    listing = f"{reverse('admin:hitos_cult_changelist')}?campaign__key={hitos_table.campaign.key}"
    assert listing in open_house_rules(hitos_table).text
    assert page.url in page.client.get(listing).text
    page.save({"hitos-0-text": "Fundada en 1890"}, size=7)
    assert (Cult.objects.get().size, cult.hitos.get().text) == (7, "Fundada en 1890")


def test_what_an_edit_offers_is_taken_from_the_sheet_in_one_click(hitos_table):
    open_sheet(hitos_table, "Ana").save({"hitos_sheet-0-occultism": 9})
    offer = edits(hitos_table).get().offers.get()
    url, gm, sheet = (
        hitos_table.url("take_offer", offer.key),
        hitos_table.client("GM"),
        hitos_table["Ana"].get_absolute_url(),
    )
    assert url in gm.get(sheet).text
    assert offer.key not in hitos_table.client("Ana").get(sheet).text
    gm.post(url)
    assert hitos_table["Ana"].hitos_sheet.degeneration == 1
    assert url not in gm.get(sheet).text


@pytest.mark.parametrize(
    ("system", "house", "sheet", "figures"),
    [
        ("wod", "wod_weapons", "wod_weapons-0-name", {}),
        ("wod", "wod_armours", "wod_sheet-0-armour", {}),
        ("hitos", "hitos_weapons", "hitos_weapons-0-name", {"hitos_weapons-0-kind": next(iter(CLASSES))}),
        ("hitos", "hitos_protections", "hitos_protections-0-name", {}),
    ],
)
def test_sheets_follow_the_campaigns_gear_when_it_is_renamed_and_keep_it_from_removal(system, house, sheet, figures):
    table = Table(system)
    open_house_rules(table).save({f"{house}-0-name": "Reliquia"} | figures)
    open_sheet(table, "Ana").save({sheet: "reliquia"})
    open_house_rules(table).save({f"{house}-0-name": "Herencia"})
    assert "Herencia" in repr(table.world()[table["Ana"].key].sheet)
    refused = open_house_rules(table).refused({f"{house}-0-DELETE": "on"})
    assert "mientras esté en una ficha: Ana." in refused.response.text
    void_event(table.viewer("GM"), edits(table).last(), "")
    assert "Reliquia" in repr(table.world()[table["Ana"].key].sheet)
    assert list(discrepancies()) == []


def test_house_weapons_cannot_swap_names_in_one_save(table):
    open_house_rules(table).save({"wod_weapons-0-name": "Reliquia"})
    open_house_rules(table).save({"wod_weapons-1-name": "Herencia"})
    open_house_rules(table).refused({"wod_weapons-0-name": "Herencia", "wod_weapons-1-name": "Reliquia"})
    assert [weapon.name for weapon in table.campaign.wod_weapons.all()] == ["Reliquia", "Herencia"]


def test_a_void_does_not_take_the_campaigns_weapon_off_a_sheet(table):
    open_house_rules(table).save({"wod_weapons-0-name": "Reliquia"})
    made = edits(table).last()
    open_sheet(table, "Ana").save({"wod_weapons-0-name": "Reliquia"})
    with pytest.raises(TableError, match=r"Reliquia.*Ana"):
        void_event(table.viewer("GM"), made, "")
    void_event(table.viewer("GM"), edits(table).last(), "")
    void_event(table.viewer("GM"), made, "")
    assert not table.campaign.wod_weapons.exists()
