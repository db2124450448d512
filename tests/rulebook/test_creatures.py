import pytest
from django.urls import reverse
from django.utils import translation

from characters.sheets import load_world
from posts.rulebook.stand_ins import choices_for
from rulebook.stat_lines import StatLine
from tests.open_form import OpenForm
from tests.rulebook.pages import Pages, rows, words
from tests.table import Table


def sheet_of(table, name):
    return load_world(table.campaign, [table.campaign.characters.get(name=name)]).cast[0].sheet


def test_an_extra_from_the_short_form(table):
    gm = Pages(table)
    weapons = rows("weapons", ("hacha", "", "", ""), ("garras", "1", "", "aggravated"))
    gm.new("creatures").save(name="Bicho", defense="1", boxes="3", **rows("pools", ("Ataque", "6")), **weapons)
    assert gm.entry("Bicho").secret
    assert gm.entry("Bicho").cast["weapons"] == {
        "hacha": {},
        "garras": {"kind": "melee", "damage": 1, "wound": "aggravated"},
    }
    table.post("GM", "[aparecer Bicho, 6]")
    assert (sheet_of(table, "Bicho 6").boxes, sheet_of(table, "Bicho 6").defense) == (3, 1)
    assert table.post("GM", "[ataque Luis, como Bicho 2, con garras]").cards.get().event.result.figures.pool == 4


@pytest.mark.parametrize(
    ("system", "cast", "said"),
    [
        ("hitos", {"fortaleza": 6, "voluntad": 4, "reflejos": 5, "combate": 7}, ("Resistencia 24", "Defensa 17")),
        ("wod", {"resistencia": 3, "destreza": 2, "astucia": 4}, ("Salud 8", "Defensa 2")),
    ],
)
def test_its_page_works_out_its_scores_for_the_gm_alone(db, system, cast, said):
    table = Table(system, book={"creatures": {"Bicho": cast | {"secret": False}}})
    address = reverse("rulebook:entry", args=[table.campaign.key, table.campaign.entries.get(name="Bicho").key])
    for name in ("GM", "Ana"):
        page = words(table.client(name).get(address))
        assert [one in page for one in said] == [name == "GM"] * 2


def test_changing_one_trait_keeps_the_rest(gm):
    form = gm.edit("Ghoul")
    assert (form.data["numbers.0"], form.data["numbers.1"]) == (["strength", "brawl", ""], ["3", "2", ""])
    form.save(**rows("numbers", ("strength", "8")))
    assert gm.values("Ghoul") == {"strength": 8, "powers": ["Mirada"], "items": {"Venda": 2}}


THUG = {"name": "Matón", "strength": 3, "brawl": 2, "boxes": 7, "weapons": {"cuchillo": {}}}


@pytest.mark.parametrize(
    ("line", "values", "left"),
    [
        ("Matón: Fuerza 3, Pelea 2, Salud 7, cuchillo", THUG, []),
        (
            "Matón\r\nAtributos: Fue 3\r\nHabilidades: PELEA: 2 (tabernas)\r\nSalud=7\r\nArmas: knife.",
            THUG,
            ["(tabernas)"],
        ),
        ("Matón | Strength ●●●○○ Brawl •• | Health 7 | Velocidad 10 | cuchillo", THUG, ["Velocidad 10"]),
        ("Ataque 5 dados; Defensa 2; armadura 1/3", {"pools": {"Ataque": 5}, "defense": 2, "armour": "1/3"}, []),
        (
            "Sombra: inmune a letal y contundente, Mirada, Venda 2, Vitae 6, kevlar",
            {"name": "Sombra", "immune": ["letal", "contundente"], "powers": ["Mirada"], "items": {"Venda": 2}}
            | {"counters": {"Vitae": 6}, "armour": "kevlar"},
            [],
        ),
        ("Rata: mordisco 1d6, Fuerza -1, huele mal", {"name": "Rata"}, ["mordisco 1d6", "Fuerza -1", "huele mal"]),
    ],
)
def test_stat_lines(table, gm, line, values, left):
    with translation.override("es"):
        read = StatLine(choices_for(table.viewer("GM"))).read(line)
    assert (read.values, read.unread + read.derived) == (values, left)


def test_a_stat_line_fills_the_form_and_says_what_it_left_out(hitos_table):
    gm = Pages(hitos_table)
    address = gm.url("new", "creatures")
    page = gm.client.post(address, {"stat_line": "Ogro: Fortaleza 14, RD 2, Defensa 12, hacha, muy feo"})
    assert "muy feo" in words(page).split("No se ha entendido")[1]
    OpenForm(gm.client, address, response=page).save()
    assert gm.entry("Ogro").secret
    hitos_table.post("GM", "[aparecer Ogro]")
    sheet = sheet_of(hitos_table, "Ogro 1")
    assert (sheet.traits["fortitude"], sheet.rd, sheet.defense, sheet.weapons[0].name.es) == (14, 2, 12, "hacha")


SHEETS = {
    "wod": {"fuerza": 7, "traits": {"Vigor": 2}, "merits": {"Alas": 1}, "specialties": {"pelea": "Garras"}}
    | {
        "weapons": {"Pica": {"kind": "melee", "damage": 2, "piercing": True}, "hacha": {}},
        "armour": "kevlar",
        "pools": {"Sigilo": 9},
    }
    | {"immune": ["letal"], "boxes": 12, "health": "X"},
    "hitos": {
        "fortaleza": 12,
        "arcane": {"Augurio": 3},
        "hitos": ["Nació muerta"],
        "descriptors": {"Voluntad": "Terca"},
    }
    | {"weapons": {"Garras": "light", "hacha": ""}, "armour": ["abrigo de cuero"], "pools": {"Ataque": 9}}
    | {"immune": ["mental"], "endurance": 9, "wounds": 2},
}


@pytest.mark.parametrize("fixture", ["table", "hitos_table"])
def test_a_creature_from_a_character_is_that_character_unhurt(request, fixture):
    table = request.getfixturevalue(fixture)
    table.stage.write_book({"powers": {"Volar": {}}})
    keys = SHEETS[table.campaign.system] | {"npc": True, "powers": ["Volar"], "counters": {"Vitae": [1, 5]}}
    boss = table.stage.cast("Jefa", keys)
    gm = Pages(table)
    gm.new("creatures", f"?character={boss.key}").save(name="Esbirra")
    table.post("GM", "[aparecer Esbirra]")
    world = load_world(table.campaign, [boss, table.campaign.characters.get(name="Esbirra 1")])
    model, copy = world.cast
    assert copy.sheet == world.system.unharmed(model).sheet
    assert (copy.powers, copy.counters[0].value) == (model.powers, 5)
