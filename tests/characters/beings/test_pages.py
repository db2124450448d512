"""Beings from the pages: packs, the guide, experience, the sheet, the builder and the rulebook's forms."""

import tomllib
from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils import translation

from campaigns.models import Campaign
from characters.actions import experience
from characters.actions.copy import copy_character
from characters.actions.edit import editing_sheet
from characters.creation.answers import Review, so_far
from characters.creation.guide import advancement_for, guide_for
from characters.forms.creation import StepForm
from characters.models import Status
from characters.sheets import load_world
from posts.wording import as_text
from rulebook.files import exported
from rulebook.loading import book_of
from rulebook.packs import packs_for
from rules.book import Being, Power, read_book
from tests.accounts.factories import UserFactory
from tests.audit import discrepancies
from tests.characters import making
from tests.characters.belongings.playing import built, conditions, history, send, sheet, things, void
from tests.rulebook.pages import Pages, rows, words
from tests.table import Table
from tests.transfer.archive import saga

CAST = {"Ana": {"being": "Mago", "traits": {"Gnosis": 3, "Fuerzas": 2}, "powers": ["Descarga"], "xp": 50}, "Luis": {}}


@pytest.fixture
def mages(db):
    return Table("wod", CAST, {"items": {"Venda": {"consumed": True}}}, ["mage"])


def in_english(table, name):
    user = table.user(name)
    user.language = "en"
    user.save()


def test_packs_are_ticked_with_a_new_campaign(db, client):
    client.force_login(UserFactory())
    fields = {"name": "Noches", "system": "wod", "public": False, "packs_hitos": ["hitos-conditions"]}
    assert client.post(reverse("campaigns:start"), fields | {"packs_wod": ["vampire", "changeling"]}).status_code == 302
    book = book_of(Campaign.objects.get())
    assert {one.name.en for one in book.all(Being)} == {"Changeling", "Vampire"}
    assert len(book.entries) == sum(len(packs_for("wod")[key].book.entries) for key in ("vampire", "changeling"))


def test_without_a_pack_nothing_speaks_of_beings(db):
    table = Table()
    pages = [built(table, "GM", verb="all"), table.client("GM").get(reverse("posts:help", args=[table.campaign.key]))]
    for text in (*(page.text for page in pages), sheet(table, "Ana", "GM")):
        assert not any(word in text.lower() for word in ("hechizo", "transformar", "paradoja"))
    assert "being" not in [step.key for step in guide_for(table.campaign).steps]


def test_the_guide_makes_a_mage_with_her_gear_and_can_make_her_mortal_again(mages):
    book = book_of(mages.campaign)
    marta = making.fill(mages, making.begin(mages), concept={"being": book.named(Being, "Mago").key})
    guide, client = guide_for(mages.campaign), mages.client("Ana")
    with translation.override("es"):
        form = StepForm(step=guide.steps[4], answers=so_far(marta))
    field = {as_text(one.label): one.name for one in form}
    spells = {name: book.named(Power, name).key for name in ("Descarga", "Cerrar heridas", "Nublar la mente")}
    dots = {field["Fuerzas"]: 3, field["Vida"]: 3}

    def review(*names):
        client.post(making.url("step", marta, "being"), dots | {field["Elige 2"]: [spells[name] for name in names]})
        return Review.of(guide, so_far(marta))

    assert len(review("Descarga", "Nublar la mente").problems) == 1
    assert not review("Descarga").legal
    assert review("Descarga", "Cerrar heridas").legal
    gear = {"weapons": ["pistola"], "armour": "kevlar", "thing_0": "venda", "thing_0_amount": 2, "thing_2": "Tiza"}
    client.post(making.url("step", marta, "gear"), gear)
    making.send(mages, marta)
    assert {row.name: row.rating for row in marta.wod_traits.filter(merit=False)} == {
        "Gnosis": 1,
        "Fuerzas": 3,
        "Vida": 3,
    }
    assert [(row.name, row.amount, bool(row.entry)) for row in marta.things.all()] == [
        ("Venda", 2, True),
        ("Tiza", 1, False),
    ]
    page = as_text(client.get(marta.get_absolute_url()).text)
    assert all(part in page for part in ("Maná 10 de 10 · 1 por turno", "Arcanos", "Descarga", "Pistola", "Kevlar"))

    making.act(mages, "Ana", "send_back", marta)
    assert Review.of(guide, so_far(marta)).legal
    making.fill(mages, marta, concept={"being": ""}, gear={"armour": "", "thing_0": ""})
    making.send(mages, marta)
    making.approve(mages, marta)
    assert (marta.status, marta.wod_sheet.armour, [row.name for row in marta.things.all()]) == (
        Status.ACTIVE,
        "",
        ["Tiza"],
    )
    assert not any(related.exists() for related in (marta.beings, marta.counters, marta.powers, marta.wod_weapons))
    assert not marta.wod_traits.filter(merit=False).exists()


def test_a_hitos_character_picks_her_gear_too(db):
    table = Table("hitos")
    gear = {"weapons": ["pistola"], "protections": ["abrigo de cuero"], "thing_0": "Linterna"}
    marta = making.fill(table, making.begin(table), gear=gear)
    making.send(table, marta)
    page = as_text(table.client("Ana").get(marta.get_absolute_url()).text).lower()
    assert all(name in page for name in ("pistola", "abrigo de cuero", "linterna"))


def test_experience_buys_a_beings_traits_at_their_costs(mages):
    for what, cost in (("being:Gnosis", 32), ("being:Vida", 7)):
        request = experience.ask(mages.viewer("Ana"), mages["Ana"], what)
        experience.approve(mages.viewer("GM"), request)
        assert request.cost == cost
    assert [(row.value, row.maximum) for row in mages["Ana"].counters.all()] == [(12, 13)]
    mages.post("Ana", "[hechizo Vida]", dice=[1] * 5)
    shop = advancement_for(mages.campaign)
    offers = {one.key: one for one in shop.improvements(mages["Ana"])}
    assert "free:Fuerzas" not in offers
    assert shop.objection(mages["Ana"], offers["free:"], "mind")


def test_the_builder_gives_the_odds_of_the_spell_and_of_paradox(mages):
    covert = built(mages, "Ana", verb="cast", voice=mages["Ana"].key).text
    assert 'name="vulgar"' in covert
    assert 'name="sleepers"' not in covert
    assert "5 dados 83" in as_text(covert)
    vulgar = as_text(built(mages, "Ana", verb="cast", vulgar="on", sleepers="on").text)
    assert "5 dados 71" in vulgar
    assert "Paradoja: 4 dados 76" in vulgar
    assert "[hechizo Fuerzas, vulgar, testigos]" in vulgar
    power = built(mages, "Ana", verb="use", subject="Jolt", targets=mages["Luis"].key).text
    assert "Paradoja: 2 dados 51" in as_text(power)
    assert 'name="contain"' in power
    assert 'name="vulgar"' not in built(mages, "Ana", verb="use", subject="Mage armour").text


def test_each_reader_gets_the_games_words_in_their_language(mages):
    mages.post("Ana", "[hechizo Fuerzas, vulgar, maná 1]", dice=[8, 1, 1, 1, 1])
    assert "gasta 1 de Maná" in as_text(mages.page("GM")).replace("1 Maná", "1 de Maná")
    in_english(mages, "Ana")
    page = as_text(mages.page("Ana"))
    assert all(part in page for part in ("Ana casts a spell", "spends 1 Mana", "Paradox: Havoc"))
    assert "Mana 11/12" in as_text(mages.client("Ana").get(mages.url("tracker")).text)
    text = sheet(mages, "Ana")
    assert all(part in text for part in ("Mage", "Mana 11 of 12 · 3 a round", "Wisdom", "Arcana Forces"))
    assert text.index("Willpower") < text.index("Mana") < text.index("Attributes")


def test_a_transformation_has_a_history_and_is_voided_whole(mages):
    mages.post("GM", "[transformar Luis, Mago]")
    assert any("Mago" in line for line in history(mages, "Luis"))
    void(mages, mages.events.last())
    luis = mages["Luis"]
    assert not any(related.exists() for related in (luis.beings, luis.counters, luis.wod_traits))
    send(mages, "GM", "being", "Luis", being=book_of(mages.campaign).named(Being, "Mago").key)
    assert send(mages, "Luis", "being", "Luis", being="").status_code == 404
    [copy] = copy_character(mages.viewer("GM"), luis, 1)
    assert (copy.beings.get().name, copy.counters.get().value, copy.wod_traits.get().name) == ("Mago", 10, "Gnosis")
    assert not list(discrepancies())


def test_wounds_written_by_hand_fell_a_vampire_too(db):
    table = Table("wod", {"Ana": {"being": "Vampiro"}}, packs=["vampire"])
    with editing_sheet(table["Ana"], table.stage.gm) as ana:
        ana.wod_sheet.health = "X" * 7
        ana.wod_sheet.save()
    assert (table.read("Ana", "state"), conditions(table, "Ana")) == ("stable", ["Letargo"])


def test_a_gm_makes_a_being_in_the_form_and_exports_it(mages):
    pages = Pages(mages)
    typed = {
        "name": "Hombre lobo",
        "morality": "Armonía",
        "body": ["never_faints"],
        **rows("groups", ("Dones", "3", "")),
        **rows("traits", ("Instinto", "", "1", "10", "8"), ("Luna", "dones", "", "", "")),
        **rows("counters", ("Esencia", "Instinto", "10, 11, doce", "1")),
        **rows("powers", ("Armadura de mago",)),
    }
    assert "«Esencia» necesita números enteros" in words(pages.new("beings").send(**typed))
    pages.new("beings").send(**typed | rows("counters", ("Esencia", "Instinto", "10, 11, 12", "1")))
    being = pages.entry("Hombre lobo")
    assert pages.values("Hombre lobo")["counters"] == {
        "Esencia": {"trait": "Instinto", "most": [10, 11, 12], "per_round": [1]}
    }
    assert "Esencia, según Instinto: caben 10 · 11 · 12" in Pages(mages, "Luis").read("entry", being.key)
    again = read_book(tomllib.loads(exported(mages.campaign))).named(Being, "Hombre lobo")
    assert replace(again, key=being.key) == being


def test_a_packs_being_is_edited_in_english_and_the_sheets_follow(mages):
    in_english(mages, "GM")
    pages = Pages(mages)
    before = pages.entry("Mago")
    pages.edit("Mago").send(**rows("counters", ("Mana", "Gnosis", "5 6 7", "")))
    pages.edit("Restaurar el patrón").send(name="Mend")
    after = pages.entry("Mago")
    assert (after.traits, after.fuels[0].name, after.powers[0]) == (before.traits, before.fuels[0].name, "Mend")
    assert "Maná 7 de 7" in sheet(mages, "Ana")
    pages.client.post(pages.url("delete", after.key))
    assert not mages["Ana"].beings.exists()
    assert "Fuerzas" in sheet(mages, "Ana")
    assert things(mages, "Ana") == {}


def test_renamed_traits_and_counters_keep_their_dots_and_their_powers(mages):
    mages.post("Ana", "[gastar Maná, 2]")
    pages = Pages(mages)
    pages.edit("Mago").send(
        **rows("groups", ("Esferas", "6", "3")),
        **rows(
            "traits",
            ("Areté", "", "1", "10", "8"),
            ("Vida", "Arcanos", "", "", "7"),
            ("Fuerzas", "Esferas", "", "", ""),
        ),
        **rows("counters", ("Quintaesencia", "Gnosis", "10 11 12", "")),
    )
    pages.edit("Mago").send(
        **rows(
            "traits",
            ("Areté", "", "1", "10", "8"),
            ("Vida", "Esferas", "", "", "7"),
            ("Energía", "Esferas", "", "", ""),
        )
    )
    text = sheet(mages, "Ana")
    assert all(part in text for part in ("Quintaesencia 10 de 12", "Areté", "Esferas Energía"))
    assert not any(old in text for old in ("Gnosis", "Fuerzas", "Arcanos"))
    mages.post("Ana", "[hechizo Energía] [usar Armadura de mago] [usar Restaurar el patrón]", dice=[1] * 5)
    mages.post("Ana", "[usar Descarga, sobre Luis]", dice=[1, 1, 8, 1, 1, 1, 1])
    assert (mages.read("Luis", "health"), conditions(mages, "Ana")) == ("X", ["Escudo arcano"])
    request = experience.ask(mages.viewer("Ana"), mages["Ana"], "being:Energía")
    experience.approve(mages.viewer("GM"), request)
    assert sorted(row.rating for row in mages["Ana"].wod_traits.all()) == [3, 3]
    assert [row.value for row in mages["Ana"].counters.all()] == [7]
    again = read_book(tomllib.loads(exported(mages.campaign))).named(Being, "Mago")
    assert again.trait("Forces").name.es == "Energía"


def test_a_power_still_rolls_a_renamed_morality(db):
    table = Table("wod", {"Ana": {"being": "Changeling"}}, packs=["changeling"])
    for name in ("Lucidez", "Temple"):
        Pages(table).edit("Changeling").send(morality=name)
    table.post("Ana", "[usar Vislumbrar]", dice=[1] * 7)
    assert "Temple 7" in as_text(table.page("Ana"))


def test_an_archive_keeps_a_being_in_the_middle_of_a_round(mages):
    mages.post("GM", "[combate Ana y Luis]")
    mages.post("Ana", "[hechizo Fuerzas, vulgar, maná 2]")
    campaign = saga.imported(saga.exported(mages.campaign))
    [ana] = load_world(campaign, [campaign.characters.get(name="Ana")]).cast
    assert (ana.being.name.en, ana.sheet.paradoxes) == ("Mage", 1)
    assert [(one.value, one.spent, one.per_round) for one in ana.counters] == [(10, 2, 3)]
