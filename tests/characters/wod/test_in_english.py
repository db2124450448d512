"""The rules and the packs are written in Spanish, and an English reader should not notice."""

from bs4 import BeautifulSoup

from candil.rehearsals.maps import lay_out
from posts.wording import as_text
from tests.posts.maps.mapping import look, offered
from tests.table import Table

CAST = {"Ana": {"being": "Vampiro", "intimidación": 2, "traits": {"Pesadilla": 1}}, "Matón": {"npc": True}}


def in_english(table, address):
    return table.client("Ana", headers={"Accept-Language": "en"}).get(address).text


def test_skills_follow_the_readers_alphabet(table):
    for address in (table["Ana"].get_absolute_url(), table.url("builder") + "?verb=check"):
        page = as_text(in_english(table, address))
        names = ["Academics", "Computer", "Science", "Athletics", "Weaponry", "Animal Ken", "Streetwise"]
        assert sorted(names, key=page.index) == names


def test_a_resisted_power_shows_its_users_dice_and_is_offered_on_the_map(db):
    table = Table("wod", CAST, packs=["vampire"])
    builder = BeautifulSoup(in_english(table, table.url("builder") + "?verb=use"), "html.parser")
    [power] = [one for one in builder.select(".usable") if "Show the true face" in one.text]
    assert power.select_one(".usable-facts").text.strip() == "5 dice"
    lay_out(table.stage, table.scene, "......", {"Ana": "A1", "Matón": "F1"})
    assert "[usar Enseñar el rostro, sobre Matón]" in offered(look(table, "Ana", "F1"))
