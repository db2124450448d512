import pytest
from django.utils import translation

from campaigns.actions import start_campaign
from posts.rulebook.actions import add_pack
from rulebook.packs import every_pack
from rules.book import Condition, Creature
from rules.systems import SYSTEMS
from rules.words import Words, same_name
from tests.rulebook.pages import Pages, words
from tests.table import Table


@pytest.mark.parametrize("pack", every_pack(), ids=lambda pack: pack.key)
def test_a_pack_is_in_both_languages_and_no_name_is_a_clauses_word(pack):
    clauses = {clause.words for verb in SYSTEMS[pack.systems[0]].verbs for clause in verb.all_clauses if clause.words}
    for entry in pack.book.entries:
        assert isinstance(entry.name, Words), entry.name
        assert isinstance(entry.text, Words) or not entry.text, entry.name
        assert not any(same_name(entry.name, words) for words in clauses), entry.name


@pytest.mark.parametrize(("system", "language"), [("wod", "es"), ("hitos", "en"), ("wod", "en")])
def test_every_creature_appears_and_every_condition_is_set(db, system, language):
    table = Table(system, {"Ana": {}})
    with translation.override(language):
        for key in ("conditions", "creatures"):
            add_pack(table.viewer("GM"), f"{system}-{key}")
    book = Pages(table).book
    creatures, conditions = book.all(Creature), book.all(Condition)
    assert (len(creatures), len(conditions)) == (12, 16)
    table.post("GM", " ".join(f"[aparecer {one.name.of(language)}]" for one in creatures))
    table.post("GM", " ".join(f"[estado Ana, {one.name.of(language)}, 1 turno]" for one in conditions))
    assert (len(table.world().cast), table["Ana"].conditions.count()) == (13, 16)
    assert ("claws" if language == "en" else "garras") in book.named(Creature, "Necrófago").cast["weapons"]
    table.post("GM", "[turno]")
    assert not table["Ana"].conditions.exists()


def test_a_pack_is_one_click_away_and_keeps_what_the_gm_has_changed(table):
    gm = Pages(table)
    address = gm.url("copy", "wod-conditions")
    assert address in gm.get("book").text
    assert "16 entradas añadidas" in words(gm.client.post(address, {"whole": ""}, follow=True))
    gm.edit("Ardiendo").save(each_round="[daño yo, 3 letal]")
    gm.client.post(address, {"whole": ""})
    assert gm.entry("Burning").each_round == "[daño yo, 3 letal]"
    assert "Cada turno Daño 3 letal → uno mismo ⇒ Daño 1 letal → uno mismo" in gm.read("copy", "wod-conditions")


def test_an_english_gm_edits_a_packs_entry_in_english(table):
    user = table.user("GM")
    user.language = "en"
    user.save()
    table.stage.write_book({}, ["wod-conditions"])
    gm = Pages(table)
    before, form = gm.entry("Ardiendo"), gm.edit("Ardiendo")
    assert (form.data["name"], form.data["each_round"]) == (["Burning"], ["[damage self, 1 lethal]"])
    form.save(players="on")
    after = gm.entry("Ardiendo")
    assert (after.name, after.text, after.each_round) == (before.name, before.text, before.each_round)


def test_what_is_copied_from_another_campaign_brings_what_it_names(table, gm):
    other = Pages(table)
    other.campaign = start_campaign(table.user("GM"), name="Otra", system="wod")
    assert table.campaign.name in other.read("sources")
    other.client.post(other.url("copy", table.campaign.key), {"entries": [gm.entry("Ghoul").key]})
    assert [entry.name for entry in other.book.entries] == ["Cegado", "Mirada", "Venda", "Ghoul"]


def test_what_does_not_fit_the_system_is_refused_whole(table, gm):
    other = Pages(table)
    other.campaign = start_campaign(table.user("GM"), name="Otra", system="hitos")
    page = other.client.post(other.url("copy", table.campaign.key), {"entries": [gm.entry("Mirada").key]})
    assert "Poder «Mirada» · Tirada" in words(page)
    assert not other.book.entries


def test_a_player_cannot_copy_their_gms_book(table, gm):
    own = Pages(table, "Ana")
    own.campaign = start_campaign(table.user("Ana"), name="La mía", system="wod")
    assert own.get("copy", table.campaign.key).status_code == 404
