"""The tags and the rulebook files that the manual shows, in both languages."""

import re
import tomllib
from dataclasses import replace

import pytest

from candil.manual.sources import Source
from candil.rehearsals.playing import play_case
from rules.book import read_book
from rules.tags.reading import read_tag
from rules.tags.writing import write_tag
from tests.rulebook.pages import Pages
from tests.rules.examples import TABLES, with_examples
from tests.rules.hitos import table as hitos
from tests.rules.wod import table as wod
from tests.table import Table

LANGUAGES = ("en", "es")
# The names that a page uses in one language, and what the tests' characters have in their place.
NAMES = {
    "Thug": "Matón",
    "venenos": "poisons",
    "Ex-boxer": "Exboxeador",
    "Limp": "Cojera",
    "Necromancy": "Nigromancia",
}


def text_of(page, language):
    return Source(page, language).path.read_text(encoding="utf-8")


def tags_on(page):
    for language in LANGUAGES:
        for tag in sorted(set(re.findall(r"`\[([^`]+)\]`", text_of(page, language)))):
            yield language, re.sub("|".join(NAMES), lambda name: NAMES[name[0]], tag)


def files_on(page, language):
    return re.findall(r"^```toml\n(.*?)^```", text_of(page, language), re.S | re.M)


@pytest.mark.parametrize(("language", "tag"), list(tags_on("wod")))
def test_a_tag_of_world_of_darkness_reads_and_is_written_back(language, tag):
    world = wod.scene()
    command = wod.command(world, tag)
    assert command.verb.words.of(language) == tag.split()[0]
    assert wod.command(world, write_tag(command, "es")) == command == wod.command(world, write_tag(command, "en"))


@pytest.mark.parametrize(("language", "tag"), list(tags_on("hitos")))
def test_a_tag_of_hitos_reads(language, tag):
    command = read_tag(tag, hitos.names(hitos.new_world(), None).acting("ana"))
    assert command.verb.words.of(language) == tag.split()[0]


def post(who, text, dice, **expect):
    return {"as": who, "text": text, "dice": dice, "expect": expect}


def misses(system, file, cast, *posts):
    case = {"name": "From the manual", "system": system, "book": tomllib.loads(file), "cast": cast, "post": list(posts)}
    return [str(miss) for miss in play_case(case).misses]


@pytest.mark.parametrize(("language", "blinded"), [("en", "Blinded"), ("es", "Cegado")])
def test_the_rulebook_imports_and_its_gaze_blinds(db, language, blinded):
    [file] = files_on("rulebook", language)
    gm = Pages(Table("wod", {}))
    gm.confirm(gm.upload(file))
    assert len({entry.kind for entry in gm.book.entries}) == 5

    cast = {"Ana": {"intimidation": 1, "counters": {"Vitae": 5}, "powers": ["Blinding gaze"]}, "Luis": {}}
    after = {"Luis": {"conditions": [blinded], "defense": 0}, "Ana": {"counters": {"Vitae": 4}}}
    assert misses("wod", file, cast, post("Ana", "[use Blinding gaze, on Luis]", [8, 9, 2, 3, 4], **after)) == []


@pytest.mark.parametrize(
    ("language", "hands", "nerve", "clean", "messy"),
    [("en", "Hands", "Nerve", "Clean", "Messy"), ("es", "Manos", "Nervios", "Limpio", "Chapuza")],
)
def test_the_game_of_heists_goes_as_told(db, language, hands, nerve, clean, messy):
    [file] = files_on("custom", language)
    story = text_of("custom", language).split(file + "```")[1].split("\n## ")[0]
    push, crack = re.findall(r"`(.+?)`", story)
    posts = [
        post("Ana", push, [2, 6], Ana={"counters": {nerve: 4}}, sees={"Ana": [clean]}),
        post("Ana", crack, [1, 4, 3], Ana={"counters": {nerve: 3}}, sees={"Ana": [messy]}),
        post("GM", "[time 8 hours]", [], Ana={"counters": {nerve: 5}}),
    ]
    assert misses("custom", file, {"Ana": {hands: 3}}, *posts) == []


@pytest.mark.parametrize(
    ("language", "skill", "power", "chilled"),
    [("en", "Necromancy", "Grave breath", "Chilled"), ("es", "Nigromancia", "Aliento de tumba", "Helado")],
)
def test_necromancy_chills(db, language, skill, power, chilled):
    cast = {"Ana": {"arcane": {skill: 6}}, "Thug": {"npc": True}}
    breath = post("Ana", f"[use {power}, on Thug]", [2, 5, 7], Thug={"conditions": [chilled]})
    assert misses("hitos", files_on("beings", language)[0], cast, breath) == []


@pytest.mark.parametrize(
    ("language", "being", "moon", "essence", "change", "back"),
    [
        ("en", "Werewolf", "Moon", "Essence", "Change form", "Change back"),
        ("es", "Hombre lobo", "Luna", "Esencia", "Cambiar de forma", "Recobrar la forma"),
    ],
)
def test_the_werewolf_takes_its_war_form(db, language, being, moon, essence, change, back):
    cast = {"Ana": {"being": being, "traits": {moon: 1}}, "Luis": {}}
    posts = [
        post("Ana", f"[use {change}] [attack Luis]", [8, 1], Luis={"health": "//"}, Ana={"counters": {essence: 9}}),
        post("Ana", f"[use {back}]", [], Ana={"conditions": []}),
        post("GM", "[time 1 day]", [], Ana={"counters": {essence: 10}}),
    ]
    assert misses("wod", files_on("beings", language)[1], cast, *posts) == []


def common_tags(language):
    """Those in the first cell of each row that says who may write the tag, and whether that is only the GM."""
    text = text_of("tags", language).replace("Thug", "Matón")
    rows = re.findall(r"^\| (.+?) \|.+?\| (Anyone|GM|Cualquiera|Director) \|", text, re.M)
    return [(tag, who in ("GM", "Director")) for cell, who in rows for tag in re.findall(r"`\[(.+?)\]`", cell)]


def test_both_pages_of_tags_show_the_same_verbs_and_who_may_write_them():
    blinded = {"conditions": {"blind": {"name": {"es": "Cegado", "en": "Blinded"}}}}
    world = replace(with_examples(wod.scene()), book=read_book(TABLES | blinded))
    english, spanish = (
        [(wod.command(world, tag).verb, for_the_gm) for tag, for_the_gm in common_tags(language)]
        for language in ("en", "es")
    )
    assert len(english) > 30
    assert english == spanish
    assert [verb.key for verb, for_the_gm in english if verb.gm_only and not for_the_gm] == []
