"""Conditions, things and powers are rows of the ledger."""

import pytest
from django.urls import reverse

from characters.actions.copy import copy_character
from posts.actions.void import void_event
from tests.characters.admin.pages import open_sheet
from tests.characters.belongings.playing import conditions, history, table_with, things, void
from tests.table import Table
from tests.transfer.archive.saga import content, exported, gm_of, imported


def test_a_use_has_a_history_and_one_void_takes_all_of_it_back(game):
    game.post("Ana", "[usar Mirada, sobre Luis]", [8, 8, 1, 1])
    use = game.events.last()
    game.post("GM", "[turno] [turno]")
    assert history(game, "Luis") == [
        "Se quita: «Cegado» (estado, 1 turno)",
        "Cegado · Turnos que quedan: 2 → 1",
        "Se añade: «Cegado» (estado, 2 turnos)",
    ]
    void(game, use)
    assert (conditions(game, "Luis"), game["Ana"].counters.get().value) == ([], 2)


def test_bringing_back_a_condition_that_was_set_again_leaves_one(game):
    game.post("GM", "[estado Luis, Cegado] [estado Luis, Cegado, fin] [estado Luis, Cegado, 2 horas]")
    void(game, game.events[1])
    assert [row.minutes for row in game["Luis"].conditions.all()] == [None]


def test_the_stash_keeps_notes_and_has_a_history_without_secret_moves(game):
    game.post("Ana", "[guardar Venda, 2]")
    game.post("Luis", "[coger Venda]")
    game.post("Luis", "[coger Venda, oculta]")
    url = reverse("posts:stash_history", args=[game.campaign.key])
    told = [line for entry in game.client("Ana").get(url).context["entries"] for line in entry.lines]
    assert told == ["Venda · Cantidad: 2 → 1", "Se añade: «Venda» (objeto del alijo; cantidad: 2)"]
    assert game.client("spectator").get(url).status_code == 404
    void(game, game.events.first())
    assert (things(game), things(game, "Luis"), things(game, "Ana")["Venda"]) == ({}, {}, 2)


@pytest.mark.parametrize(
    ("system", "keys", "names"),
    [
        (
            "wod",
            {"weapons": {"sable": {"kind": "melee", "damage": 3}, "pistola": {}}, "armour": "kevlar"},
            "sable pistola kevlar",
        ),
        ("hitos", {"weapons": ["pistola"], "armour": ["chaleco antibalas"]}, "pistola chaleco"),
    ],
)
def test_weapons_and_armour_keep_their_figures_through_the_stash(db, system, keys, names):
    table = Table(system, {"Ana": keys, "Luis": {}})
    ana, luis = table["Ana"].key, table["Luis"].key
    before = table.world()
    table.post("Ana", " ".join(f"[guardar {name}]" for name in names.split()))
    table.post("Luis", " ".join(f"[coger {name}]" for name in names.split()))
    after = table.world()
    assert (after[luis].sheet, after[ana].sheet) == (before[ana].sheet, before[luis].sheet)
    table.post("Luis", " ".join(f"[dar Ana, {name}]" for name in names.split()))
    assert table.world().characters == before.characters


def test_a_flashback_moves_nothing(game):
    past = game.stage.scene("Antes", ["Ana", "Luis"], flashback=True)
    game.post("Ana", "[guardar Venda] [usar Velar]", scene=past)
    assert (things(game), things(game, "Ana")["Venda"], conditions(game, "Ana")) == ({}, 2, [])


def test_a_copy_has_them_all(game):
    game.post("GM", "[estado Ana, Cegado]")
    [copy] = copy_character(game.viewer("GM"), game["Ana"], 1)
    assert (copy.powers.count(), copy.things.count(), copy.conditions.count()) == (3, 2, 1)


def test_the_admin_links_what_the_gm_types_and_names_a_power_that_is_missing(game):
    page = open_sheet(game, "Luis")
    assert "no tiene ningún poder llamado" in page.refused({"powers-0-name": "Volar"}).text
    page.save({"powers-0-name": "mirada", "things-0-name": "talisman", "conditions-0-name": "CEGADO"})
    luis = game["Luis"]
    rows = [rows.get() for rows in (luis.powers, luis.things, luis.conditions)]
    assert [(row.name, bool(row.entry)) for row in rows] == [("Mirada", True), ("Talismán", True), ("Cegado", True)]


def test_an_admin_page_that_was_left_open_undoes_no_play(game):
    page = open_sheet(game, "Ana")
    game.post("Ana", "[dar Luis, Venda] [dejar Cuerda] [usar Velar]")
    page.save(xp="3")
    assert (things(game, "Ana"), conditions(game, "Ana")) == ({"Venda": 1}, ["Alerta"])


def test_a_campaign_that_uses_none_of_it_is_shown_none_of_it(table):
    page = open_sheet(table, "Ana")
    assert not any(name.startswith(("things", "powers", "conditions")) for name in page.data)
    pages = [table["Ana"].get_absolute_url(), reverse("characters:list", args=[table.campaign.key])]
    for url in (*pages, table.url("tracker"), table.url("builder")):
        text = table.client("Ana").get(url).text
        assert not any(word in text for word in ("alijo", "Objetos", "Poderes", "verb=use"))
    table.post("GM", "[dar Ana, Llave]")
    page.save(xp="3")
    assert things(table, "Ana") == {"Llave": 1}


def test_a_hitos_aspect_that_spoils_a_summoning_takes_the_creature_away(db):
    book = {"powers": {"Llamar": {"roll": "Voluntad + Ocultismo, dif 15", "success": "[aparecer Lobo]"}}}
    table = table_with(
        "hitos", book | {"creatures": {"Lobo": {}}}, {"Ana": {"powers": ["Llamar"], "aspects": ["Terca"]}}
    )
    table.post("Ana", "[usar Llamar]", [2, 8, 9])
    assert [one.name for one in table.world().cast] == ["Ana", "Lobo 1"]
    table.post("Ana", "[aspecto Terca, repetir m C M]", [2, 2, 3])
    assert [one.name for one in table.world().cast] == ["Ana"]


def test_they_move_with_an_archive_and_can_still_be_voided(game):
    game.post("Ana", "[usar Mirada, sobre Luis] [guardar Venda]", [8, 1, 1, 1])
    game.post("GM", "[aparecer Ghoul, 2] [turno]")
    data = exported(game.campaign)
    moved = imported(data)
    assert content(exported(moved)) == content(data)
    for event in moved.events.filter(kind="tag").order_by("-pk"):
        void_event(gm_of(moved), event, "Atrás")
    ana = moved.characters.get(name="Ana")
    assert (moved.characters.count(), moved.stash.count(), ana.things.get(name="Venda").amount) == (3, 0, 2)
