"""The rest of the site, in a game of one's own."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone, translation

from campaigns.models import Campaign
from characters.actions import experience
from characters.creation.guide import guide_for
from characters.custom.storage import game_of, input_name
from characters.models import Status
from characters.rehearsal import CastError
from posts.actions.deadlines import run_due
from posts.actions.pace import set_pace, set_standing_order
from posts.actions.void import void_event, void_wounds
from posts.models import Awaited
from posts.wording import as_text
from posts.writing.draft import Writing
from posts.writing.plan import plan_post
from rulebook.loading import book_of
from rules.book import KINDS
from rules.custom import SYSTEM
from rules.effects.checking import mistakes_in
from tests.characters import making
from tests.jobs.worker import awaited
from tests.open_form import OpenForm
from tests.table import AnyDice, Table
from tests.transfer.archive.saga import changed, content, exported, imported
from transfer.archive.format import ArchiveError

CAST = {
    "Ana": {"FUE": 16, "Sigilo": 1, "Clase": "Guerrera", "items": {"Maza": 1}},
    "Luis": {},
    "Orco": {"npc": True, "FUE": 96, "CA": 77, "counters": {"PG": 5555}, "Clase": "zqxclass", "items": {"Maza": 1}},
}


@pytest.fixture
def table(db):
    return Table("custom", CAST, packs=["d20"])


def builder(table, name, **picks):
    return table.client(name).get(table.url("builder"), picks).text


def left(table, name):
    return table[name].counters.get(name="PG").value


def test_the_builder_gives_odds_but_none_that_would_tell_a_foes_numbers(table):
    assert re.search(r"1d20 \+ 2 contra Fácil 10.*65", builder(table, "Ana", verb="check", subject="Stealth"), re.S)
    assert "88" in builder(table, "Ana", verb="check", subject="Stealth", way="advantage")
    attack = builder(table, "Ana", verb="attack", subject=table["Orco"].key, weapon="Mace")
    assert "[ataque Orco, con Maza]" in attack
    assert "outcome-odds" not in attack
    assert "verb=notice" in table.page("GM")
    assert "outcome-odds" in builder(table, "GM", verb="attack", subject=table["Ana"].key, weapon="Mace")


def test_no_page_tells_a_player_the_numbers_of_a_closed_sheet(table):
    table.post(
        "GM", "[combate Ana y Orco] [tirada 1d4 + FUE, como Orco] [tirada FUE, como Orco, refleja]", [1, 1, 1, 2]
    )
    table.post("Ana", "[ataque Orco] [tirada FUE, contra Orco: FUE, refleja]", [20, 1, 1, 2, 2])
    table.post("Orco", "[ataque Luis]", [2, 1])
    key, secrets = table.campaign.key, re.compile(r"zqxclass|(?<![\w.:/-])(?:4[3-7]|77|96|555\d)(?![\w.:-])")
    book = awaited(table.client("Ana"), table.client("Ana").get(reverse("books:html", args=[key]))).getvalue().decode()
    addresses = [
        table.url("scene"),
        table.url("tracker"),
        reverse("chronicle:log", args=[key]),
        table["Orco"].get_absolute_url(),
    ]
    for address in addresses:
        assert not secrets.findall(as_text(table.client("Ana").get(address).text)), address
        assert secrets.findall(as_text(table.client("GM").get(address).text)), address
    assert "ataca a Orco" in book
    assert not secrets.findall(as_text(book[book.index("<body") :]))


def test_a_void_takes_back_a_blow_or_only_its_wounds(table):
    for tag in ("daño Ana, 5", "daño Ana, 2", "curar Ana, 3"):
        table.post("GM", f"[{tag}]")
    first, second, _healing = table.events
    void_wounds(table.viewer("GM"), second, "Error")
    assert left(table, "Ana") == 6
    table.post("Orco", "[ataque Luis]", [10, 1])
    void_event(table.viewer("GM"), table.events.last(), "Error")
    assert left(table, "Luis") == 8
    void_wounds(table.viewer("GM"), first, "Error")
    assert left(table, "Ana") == 8


def test_an_archive_keeps_the_game_and_refuses_a_broken_one(table):
    table.post("Ana", "[ataque Orco, ventaja]")
    data = exported(table.campaign)
    assert content(exported(imported(data))) == content(data)
    with pytest.raises(ArchiveError):
        imported(
            changed(data, "custom-games", lambda rows: rows[0].update(definition='{"sheet": {"derived": {"A": "A"}}}'))
        )


@pytest.mark.parametrize(
    ("pack", "answers", "counter"),
    [
        pytest.param("d20", {"CON": 16, "Lanzador": 2}, ("PG", 11), marks=pytest.mark.slow),
        ("percentile", {"POD": 70}, ("Cordura", 70)),
        pytest.param("2d6", {"Temple": -1}, ("Aguante", 6), marks=pytest.mark.slow),
        pytest.param("fate", {"Físico": 3}, ("Estrés", 6), marks=pytest.mark.slow),
    ],
)
def test_the_guide_makes_a_character_of_each_starter_game(db, pack, answers, counter):
    table = Table("custom", {"Ana": {}}, packs=[pack])
    marta, client = making.begin(table), table.client("Ana")
    item = table.campaign.entries.filter(kind="items").earliest("pk")
    for step in guide_for(table.campaign).steps:
        form = OpenForm(client, making.url("step", marta, step.key))
        typed = {input_name(name): str(value) for name, value in answers.items()} | {"items": [item.key]}
        form.save(**{name: value for name, value in typed.items() if name in form.data})
    assert "No cumple" in making.send(table, marta).text
    making.send(table, marta, anyway="on")
    making.approve(table, marta, anyway="on")
    assert marta.status == Status.ACTIVE
    assert marta.counters.get(name=counter[0]).value == counter[1]
    assert [thing.entry for thing in marta.things.all()] == [item.key]


def test_experience_raises_a_rating_from_below_zero(db):
    table = Table("custom", {"Ana": {"Temple": -1, "xp": 12}}, packs=["2d6"])
    experience.approve(table.viewer("GM"), experience.ask(table.viewer("Ana"), table["Ana"], "Temple", rating=1))
    assert (table.read("Ana", "Temple"), table["Ana"].xp) == (1, 2)


def test_a_free_form_game_shows_nothing_of_rules_and_posting_takes_a_turn(db):
    table = Table("custom", {"Ana": {"gear": "Valiente +2"}, "Luis": {}}, packs=["free-form"])
    sheet = table.client("Ana").get(table["Ana"].get_absolute_url()).text
    assert "Valiente +2" in sheet
    assert "xperiencia" not in sheet
    assert set(re.findall(r"verb=(\w+)", builder(table, "Ana"))) == {"plain", "all"}
    assert not {"check", "attack", "damage", "notice", "xp"} & set(
        re.findall(r"verb=(\w+)", builder(table, "GM", verb="all"))
    )
    assert "verb=notice" not in table.page("GM")
    table.post("GM", "[combate todos]", [])
    table.post("Ana", "Salta la valla.")
    assert [wait.character.name for wait in Awaited.objects.filter(scene=table.scene)] == ["Luis"]
    table.post("GM", "[turno]")
    assert Awaited.objects.filter(scene=table.scene).count() == 2


def test_a_check_that_ignores_difficulties_is_offered_none(db):
    table = Table("custom", {"Ana": {}}, packs=["2d6"])

    def asks(**picks):
        return 'name="difficulty.typed"' in builder(table, "GM", **picks)

    assert [asks(verb=verb) for verb in ("check", "request", "notice", "plain")] == [False, False, False, True]
    plan = plan_post(table.viewer("Ana"), table.scene, Writing("[tirada 1, dif 9]", table["Ana"].key))
    assert [doubt.code for doubt in plan.doubts] == ["custom.doubt.difficulty"]


@pytest.mark.parametrize("keys", [{"FUE": 10**7}, {"Clase": "x" * 2001}])
def test_a_value_that_is_too_large_is_refused_in_the_gms_language(db, keys):
    with translation.override("es"), pytest.raises(CastError, match="es demasiado grande: el límite es"):
        Table("custom", {"Ogro": keys}, book={"sheet": {"numbers": {"FUE": 0}, "texts": ["Clase"]}})


def test_a_trait_plus_a_die_is_asked_about(table):
    def doubts(text):
        return [
            doubt.code for doubt in plan_post(table.viewer("Ana"), table.scene, Writing(text, table["Ana"].key)).doubts
        ]

    assert (doubts("[tirada Sigilo + 1d4]"), doubts("[tirada 1d20 + Sigilo + 1d4]")) == (["custom.doubt.plain"], [])


@pytest.mark.slow
def test_a_standing_order_attacks_for_a_player_who_does_not_come(table):
    set_standing_order(table.viewer("Ana"), table["Ana"].key, "[ataque Orco, con Maza]")
    set_pace(table.viewer("GM"), 24)
    table.post("GM", "[combate Ana y Orco]")
    for days in (30, 60):  # a reminder comes first
        run_due(timezone.now() + timedelta(days), AnyDice([20]))
    assert left(table, "Orco") == 5555 - 15


@pytest.mark.parametrize("pack", ["d20", "percentile", "2d6", "fate"])
def test_every_entry_of_a_starter_game_makes_sense(db, pack):
    campaign = Table("custom", {}, packs=[pack]).campaign
    book = book_of(campaign)
    assert mistakes_in(book.entries, book, SYSTEM, game_of(campaign.pk)) == []


@pytest.mark.parametrize("pack", ["free-form", pytest.param("d20", marks=pytest.mark.slow)])
def test_the_rulebooks_pages_open_in_a_game_of_ones_own(db, pack):
    table = Table("custom", {"Ana": {}}, packs=[pack])
    gm, key = table.client("GM"), table.campaign.key
    forms = [reverse("rulebook:new", args=[key, kind]) for kind in KINDS]
    entries = [f"{entry.get_absolute_url()}?try=on" for entry in table.campaign.entries.all()[::9]]
    building = (f"{reverse('rulebook:builder', args=[key])}?writes={what}" for what in ("roll", "outcome&verb=all"))
    for address in (reverse("rulebook:book", args=[key]), *forms, *entries, *building):
        assert gm.get(address).status_code == 200, address


def test_the_rulebooks_forms_know_the_games_ways_and_numbers(table):
    gm, entries = table.client("GM"), table.campaign.entries
    assert (
        reverse("game:check", args=[table.campaign.key])
        in gm.get(reverse("rulebook:book", args=[table.campaign.key])).text
    )
    for name in ("Derribado", "Goblin", "Espada larga"):
        before = entries.get(name=name)
        OpenForm(gm, reverse("rulebook:edit", args=[table.campaign.key, before.key])).save(text="Otro")
        assert entries.get(name=name).values | {"text": ""} == before.values | {"text": ""}


def test_make_my_own_starts_from_a_game_that_works(table):
    response = table.client("Ana").post(
        reverse("campaigns:start"), {"name": "Mía", "system": "custom", "public": "False"}
    )
    campaign = Campaign.objects.get(name="Mía")
    assert response.url == reverse("game:sheet", args=[campaign.key])
    assert game_of(campaign.pk).health.name == "Salud"


def test_a_cost_is_named_in_the_readers_language(table):
    table.post("Ana", "[usar Descanso corto]")
    page = table.client("Ana").get(table.url("scene"), headers={"Accept-Language": "en"}).text
    assert "spends 1 Hit dice" in page
    assert "Dados de golpe" not in page
