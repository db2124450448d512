"""What a character is stays with those who may read its sheet, and a secret being with those who are one."""

import re

from tests.characters.belongings.playing import send
from tests.leaks.test_belongings import all_that_is_read, places
from tests.rulebook.pages import Pages
from tests.table import Table

SECRET = {
    "secret": True,
    "text": "zqwtext",
    "modifiers": {"rolls": 1, "attacked": -1},
    "groups": {"Artes": {}},
    "traits": {"Chispa": {"starts": 1}, "Luz": {"group": "Artes", "starts": 1}},
    "counters": {"Brillo": {"trait": "Chispa"}},
    "spells": "Artes",
}
OPEN = {
    "morality": "zqwsoul",
    "groups": {"zqwarts": {}},
    "traits": {"zqwpower": {"starts": 1}, "zqwart": {"group": "zqwarts", "starts": 2}},
    "counters": {"zqwfuel": {"trait": "zqwpower"}},
    "spells": "zqwarts",
    "powers": ["zqhidden"],
    "each_day": "[gastar zqwfuel, 1]",
}
CAST = {"Ana": {"sheet_open": True}, "Luis": {}, "Matón": {"npc": True}}


def read_by(table, name, pattern):
    urls = [url for url in places(table) if re.search(pattern, url)]
    return " ".join(all_that_is_read(table, name, [*urls, table.url("scene")]).values()).lower()


def test_a_secret_being_is_unknown_even_on_an_open_sheet(db):
    table = Table("wod", CAST, {"beings": {"zqwbeing": SECRET}})
    table.post("GM", "[transformar Ana, zqwbeing] [combate Ana y Luis]")
    table.post("Ana", "[tirada Fuerza]")
    table.post("Luis", "[ataque Ana]")
    send(table, "GM", "being", "Matón", being=table.campaign.entries.get().key)
    pages = r"/(characters(/\w+)?|history|tracker|rulebook|help|log)/$"
    text = read_by(table, "Luis", pages)
    assert "zqw" not in text
    assert "hechizo" not in text
    assert "zqwbeing" in table.client("Ana").get(table["Ana"].get_absolute_url()).text


def test_cards_do_not_tell_what_a_stranger_is(db):
    table = Table("wod", CAST, {"beings": {"zqwbeing": OPEN}, "powers": {"zqhidden": {"secret": True}}})
    table.post("GM", "[transformar Matón, zqwbeing] [tiempo 2 días] [combate Matón y Luis]")
    table.post(
        "GM",
        "[hechizo zqwart, vulgar, maná 1, como Matón] [turno] [tirada zqwsoul, como Matón] [pecado Matón, nivel 1]",
    )
    sheet, tracker = table["Matón"].get_absolute_url(), table.url("tracker")
    client = table.client("Luis")
    assert "zqw" not in table.page("Luis") + client.get(sheet).text + client.get(tracker).text
    assert all(word in table.page("GM") for word in ("zqwbeing", "zqwfuel", "zqwart", "zqwsoul"))
    book = Pages(table, "Luis")
    entry = book.read() + book.read("entry", book.entry("zqwbeing").key)
    assert "zqwbeing" in entry
    assert "zqhidden" not in entry
