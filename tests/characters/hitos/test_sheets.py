import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from campaigns.ledger.recording import editing
from characters.actions.edit import editing_sheet
from characters.hitos import models
from characters.hitos.adapter import ADAPTER
from characters.models import Offer
from characters.rehearsal import CastError
from characters.roster import Roster
from posts.actions.offers import take_offer
from posts.actions.void import void_event
from posts.writing.draft import PostRefused
from rules.dice import ScriptedDice
from tests.audit import discrepancies
from tests.table import Table

pytestmark = pytest.mark.django_db


def edit(table, name, **columns):
    with editing_sheet(table[name], table.stage.gm) as character:
        for column, value in columns.items():
            setattr(character.hitos_sheet, column, value)
        character.hitos_sheet.save()


def test_an_edit_keeps_the_track_within_its_bounds(hitos_table):
    hitos_table.post("GM", "[daño Ana, 12] [tiempo 1 día]")
    edit(hitos_table, "Ana", fortitude=1)
    sheet = hitos_table["Ana"].hitos_sheet
    assert (sheet.wounds, sheet.body_clock, hitos_table.read("Ana", "body")) == (9, 0, "dying")


@pytest.mark.parametrize("change", [{"wounds": 1}, {"fortitude": 9}])
def test_an_edit_of_the_target_makes_it_too_late_for_an_aspect(hitos_table, change):
    hitos_table.post("Ana", "[ataque Luis, con espada]", [2, 5, 6])
    edit(hitos_table, "Luis", **change)
    with pytest.raises(PostRefused):
        hitos_table.post("Ana", "[aspecto Exboxeadora]")


def test_voiding_what_overtook_a_roll_lets_it_take_an_aspect_again(hitos_table):
    hitos_table.post("Ana", "[ataque Luis, con espada]", [2, 4, 6])
    hitos_table.post("GM", "[daño Luis, 1]")
    void_event(hitos_table.viewer("GM"), hitos_table.events.last(), "Not him")
    hitos_table.post("Ana", "[aspecto Exboxeadora]", [])
    assert hitos_table.read("Luis", "wounds") == 8
    assert list(discrepancies()) == []


def test_raising_occultism_offers_the_point_and_taking_it_writes_the_mark(hitos_table):
    edit(hitos_table, "Ana", culture=9)
    assert not Offer.objects.exists()
    edit(hitos_table, "Ana", occultism=6)
    extras = 'mente, marca "No sueña"'
    take_offer(hitos_table.viewer("GM"), hitos_table.scene, Offer.objects.get(), extras, dice=ScriptedDice([]))
    mark = hitos_table["Ana"].hitos_marks.get()
    assert (mark.change, mark.level, mark.cause, mark.side, mark.description) == (1, 1, "lore", "mind", "No sueña")


def test_a_new_arcane_skill_offers_the_point(hitos_table):
    with editing_sheet(hitos_table["Ana"], hitos_table.stage.gm) as ana:
        models.ArcaneSkill.objects.create(character=ana, name="Nigromancia")
    assert Offer.objects.get().tag.endswith("causa saber")


def test_editing_degeneration_to_ten_hands_the_character_over(hitos_table):
    edit(hitos_table, "Ana", degeneration=10)
    assert hitos_table["Ana"].npc
    assert hitos_table["Ana"].hitos_marks.get().change == 10


@pytest.mark.parametrize(("column", "value"), [("wounds", 22), ("stress", 22), ("degeneration", 11)])
def test_an_impossible_value_is_refused(hitos_table, column, value):
    sheet = hitos_table["Ana"].hitos_sheet
    setattr(sheet, column, value)
    with pytest.raises(ValidationError) as error:
        sheet.full_clean()
    assert list(error.value.message_dict) == [column]


def test_the_campaigns_own_gear_is_used(hitos_table):
    with editing(hitos_table.campaign, hitos_table.stage.gm):
        models.HouseWeapon.objects.create(campaign=hitos_table.campaign, name="Arpón", kind="medium")
        models.HouseProtection.objects.create(campaign=hitos_table.campaign, name="Neopreno", rd=3)
        models.Protection.objects.create(character=hitos_table["Luis"], name="neopreno")
        models.Protection.objects.create(character=hitos_table["Luis"], name="chaleco antibalas", worn=False)
    hitos_table.post("Ana", "[ataque Luis, con arpon]", [2, 5, 6])
    assert hitos_table.read("Luis", "wounds") == 5 + 6 + 1 - 3


def test_many_sheets_load_in_the_queries_of_one():
    full = {"aspects": ["Terca"], "armour": ["casco"], "weapons": ["hacha"], "cult": {}, "arcane": {"Augurio": 1}}
    table = Table("hitos", dict.fromkeys(("Ana", "Luis", "Eva"), full))
    characters = list(table.campaign.characters.all())
    with CaptureQueriesContext(connection) as one:
        ADAPTER.load(characters[:1])
    with CaptureQueriesContext(connection) as three:
        ADAPTER.load(characters)
    assert len(three) == len(one)


@pytest.mark.parametrize("keys", [{"fuerza": 3}, {"wounds": -1}, {"drama": "5"}, {"armour": ["yelmo"]}, {"cult": 3}])
def test_a_wrong_cast_key_is_reported(keys):
    with pytest.raises(CastError):
        Table("hitos", {"Ana": keys})


def shown(table, template, name, reader):
    context = ADAPTER.sheet_context(table[name], table.world(), Roster.of(table.viewer(reader)))
    return render_to_string(template, context)


def test_a_sheet_shows_wounds_and_exhausted_aspects(hitos_table):
    hitos_table.post("Ana", "[tirada Reflejos, agotar Exboxeadora] [daño Ana, 8]")
    page = shown(hitos_table, ADAPTER.sheet_template, "Ana", "Ana")
    assert "<s>Exboxeadora</s>" in page
    assert page.count("hitos-lost") == 8
    assert "13/21 · Herido" in page


def test_only_a_player_characters_aspects_are_public():
    table = Table("hitos", {"Ana": {"aspects": ["Terca"]}, "Luis": {}, "Matón": {"npc": True, "aspects": ["Tuerto"]}})
    assert "Terca" in shown(table, ADAPTER.public_template, "Ana", "Luis")
    assert "Tuerto" not in shown(table, ADAPTER.public_template, "Matón", "Luis")


def test_a_secret_point_of_degeneration_shows_without_its_cause(hitos_table):
    hitos_table.post("GM", '[degeneración Ana, +1, "El tomo"] [degeneración Ana, +1, oculta, "La picadura"]')
    own = shown(hitos_table, ADAPTER.sheet_template, "Ana", "Ana")
    assert ("2/10" in own, "El tomo" in own, "picadura" in own) == (True, True, False)
    assert "picadura" in shown(hitos_table, ADAPTER.sheet_template, "Ana", "GM")
