"""Secret entries and secret conditions, in play. Ana has some of them; Luis bears some without knowing it."""

import re

import pytest

from tests.characters.belongings.playing import send, table_with
from tests.leaks.routes import addresses, client_of, fetch, without_chance
from tests.posts.composing import Tab

TOLD = ("curse", "mark", "sleep", "spell", "spelltext", "charm", "note", "table", "whispered")
# Whole markers only: a font in a book may hold their first letters by chance.
MARKER = re.compile(rf"zqy(?:{'|'.join(sorted([*TOLD, 'improvised'], key=len, reverse=True))})")
TRAITS = {"wod": "Destreza + Sigilo", "hitos": "Reflejos + Combate"}
HARM = {"wod": "1 letal", "hitos": "1"}


def table_of(system):
    lowers = {"rolls": -1, "defense": -1, "speed": -1, "initiative": -1, "armour": 1, "attacked": 1}
    book = {
        "conditions": {
            "Cegado": {"modifiers": {"attacks": -1}},
            "zqycurse": {"secret_from_bearer": True, "text": "zqycursetext", "modifiers": lowers},
            "zqymark": {"secret": True, "modifiers": lowers, "each_round": f"[daño yo, {HARM[system]}]"},
            "zqysleep": {"secret": True, "forbids": ["action", "defense"]},
        },
        "powers": {
            "Saltar": {"roll": TRAITS[system]},
            "Rozar": {"success": "[estado objetivo, zqycurse, 1 turno]"},
            "zqyspell": {"secret": True, "text": "zqyspelltext", "roll": TRAITS[system], "modifiers": lowers},
        },
        "items": {"zqycharm": {"secret": True, "consumed": True, "modifiers": {"rolls": 2}}},
        "tables": {"zqytable": {"secret": True, "dice": "1d2", "rows": {"1-2": "Nada."}}},
    }
    cast = {"Ana": {"powers": ["Rozar"]}, "Luis": {"powers": ["Saltar"]}, "Matón": {"npc": True}}
    table = table_with(system, book, cast)
    # The harder case: Luis may read Ana's sheet.
    table.campaign.characters.filter(name="Ana").update(sheet_open=True)
    table.post("GM", "Llueve.")
    return table


def plant_quiet_secrets(table):
    send(table, "GM", "powers", "Ana", power=table.campaign.entries.get(name="zqyspell").key)
    send(table, "GM", "things", "Ana", name="zqycharm", amount=3, note="zqynote")
    send(table, "GM", "conditions", "Luis", name="zqyimprovised", modifier=-2, unit="rounds", secrecy="bearer")
    table.post("GM", "[estado Luis, zqycurse] [estado Ana, zqymark, 2 turnos] [estado Matón, zqysleep, 1 turno]")
    table.post("GM", '[estado Luis, Cegado, oculta] [privado=Ana][estado Ana, "zqywhispered", -1][/privado]')


def all_that_is_read(table, name, urls):
    client, ana, luis = client_of(table.user(name)), table["Ana"].key, table["Luis"].key
    found = {url: without_chance(fetch(client, url)[1]) for url in urls}
    traits = ["Dexterity", "Stealth"] if table.campaign.system == "wod" else ["Reflexes", "Combat"]
    for picks in (
        {"subject": traits},
        {"verb": "all"},
        {"verb": "attack", "subject": ana},
        {"verb": "use", "subject": "Saltar"},
        {"verb": "condition", "subject": luis},
        {"verb": "give", "subject": ana},
    ):
        found[repr(picks)] = without_chance(client.get(table.url("builder"), picks).text)
    for typed in ("usar ", "estado Luis, ", "tabla ", "dar Ana, "):
        found[typed] = client.get(table.url("suggest"), {"typed": typed, "voice": luis}).text
    return found


def places(table):
    return [url for url in addresses(table) if url.startswith("/c/")]


@pytest.mark.parametrize("system", ["wod", pytest.param("hitos", marks=pytest.mark.slow)])
def test_secret_conditions_powers_and_things_leave_no_trace(db, system):
    table = table_of(system)
    urls = [url for url in places(table) if re.search(r"/(characters(/\w+)?|history|stash|tracker|rulebook)/$", url)]
    urls.append(table.url("scene"))
    before = all_that_is_read(table, "Luis", urls)
    plant_quiet_secrets(table)
    for where, text in all_that_is_read(table, "Luis", urls).items():
        assert text == before[where], where


@pytest.mark.parametrize("system", [pytest.param("wod", marks=pytest.mark.slow), "hitos"])
def test_playing_with_them_in_the_open_never_names_them(db, system):
    table = table_of(system)
    plant_quiet_secrets(table)
    table.post("GM", "[combate Ana, Luis y Matón] [tabla zqytable]")
    table.post("Ana", "[usar zqyspell]")
    table.post("Luis", "[ataque Matón]")
    table.post("GM", "[turno] [dar Ana, zqycharm] [ataque Luis, como Matón]")
    table.post("Ana", "[dar Matón, zqycharm] [usar Rozar, sobre Luis]")
    table.post("Luis", "[ataque Ana]")
    table.post("GM", "[turno] [estado Luis, zqycurse, fin] [combate fin]")
    table.post("Ana", "[usar zqycharm]")
    # The pages of one post or card draw what the scene does, and the EPUB what the other books do.
    urls = [url for url in places(table) if not re.search(r"/(p|e|void|pages|guide|tools|copy|experience)/|epub", url)]

    def markers(name):
        read = all_that_is_read(table, name, urls)
        return {marker: where for where, text in read.items() for marker in MARKER.findall(text.lower())}

    assert markers("Luis") == {}
    assert not MARKER.findall(Tab(table, "Luis").save("[ataque Ana] [usar Saltar] [usar zq] [estado yo, zq]").html)
    scene, sheet = table.page("GM"), table.client("GM").get(table["Ana"].get_absolute_url()).text
    assert set(MARKER.findall(scene + sheet)) >= {f"zqy{name}" for name in TOLD}
