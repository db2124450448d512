import tomllib
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook import packs
from rules.book.reading import BadBook
from rules.custom.editing import Draft
from rules.custom.reading import read_game
from rules.custom.renaming import translated
from rules.custom.sheet import Played, Sheet, all_values, new_counters

NUMBERS = {"numbers": {"FUE": 10}}


@pytest.mark.parametrize(
    ("tables", "entry", "code"),
    [
        ({"sheet": {"derived": {"A": "B + 1", "B": "a"}}}, "A", "custom.circle"),
        ({"sheet": {"derived": {"A": "A"}}}, "A", "custom.circle"),
        ({"sheet": {"derived": {"A": "FUW"}, **NUMBERS}}, "A", "custom.no_field"),
        ({"sheet": {"derived": {"A": "objetivo.FUE"}, **NUMBERS}}, "A", "book.no_target"),
        ({"sheet": {"derived": {"A": "1 +"}}}, "A", "formula.unfinished"),
        ({"sheet": {"derived": {"A": "PG"}, "counters": {"PG": 5, "PM": "A"}}}, "PM", "custom.moving_maximum"),
        ({"sheet": {"numbers": {"Maña": 1}, "texts": ["MANA"]}}, "MANA", "custom.name_taken"),
        ({"sheet": {"numbers": {"Total": 1}}}, "Total", "custom.reserved"),
        *(({"sheet": {"numbers": {name: 1}}}, name, "custom.bad_name") for name in ("d6", "2 manos", "A-B", "A (b)")),
        ({"sheet": {**NUMBERS, "fields": {"FUE": {"most": 5}}}}, "FUE", "custom.default_outside"),
        ({"sheet": {**NUMBERS, "health": "FUE"}}, "", "custom.no_counter"),
        ({"sheet": {**NUMBERS, "initiative": "1d20 + FUE"}}, "", "custom.bad_dice"),
        ({"sheet": {**NUMBERS, "groups": [{"name": "G", "fields": ["DES"]}]}}, "G", "custom.no_field"),
        ({"sheet": {"numbers": {f"N{n}": 0 for n in range(301)}}}, "", "custom.too_many"),
        ({"check": {"dice": "1d20 + {total}"}}, "", "custom.check_names"),
        ({"check": {"dice": "1d6", "outcomes": [{"when": "totl > 1", "is": "success"}]}}, "1", "custom.check_names"),
        ({"check": {"dice": "1d6", "ways": {"doble": "500d6"}}}, "doble", "dice.too_many"),
    ],
)
def test_a_mistake_names_its_place_and_its_cause(tables, entry, code):
    with pytest.raises(BadBook) as raised:
        read_game(tables)
    assert [(mistake.entry, mistake.cause.code) for mistake in raised.value.mistakes] == [(entry, code)]


def test_a_long_chain_of_squares_stays_within_bounds():
    derived = {f"N{n}": f"N{n - 1} * N{n - 1}" for n in range(299, 0, -1)}
    game = read_game({"sheet": {"numbers": {"N0": 2}, "derived": derived}})
    assert all_values(Played("", "", Sheet(game)))[game.find("N299")] == 1_000_000


@pytest.mark.parametrize("key", ["d20", "percentile", "2d6", "fate"])
def test_a_starter_game_is_the_same_in_either_language(key):
    spanish = read_game(tomllib.loads((Path(packs.__file__).parent / f"{key}.toml").read_text(encoding="utf-8")))
    english = Draft(*translated(spanish.sheet_table, spanish.check_table)).read()
    assert [one.name for one in english.fields()] == [one.words.en for one in spanish.fields()]
    one, other = (Played("", "", Sheet(game)) for game in (spanish, english))
    assert list(all_values(one).values()) == list(all_values(other).values())
    assert [counter.value for counter in new_counters(one)] == [counter.value for counter in new_counters(other)]
    assert translated(english.sheet_table, english.check_table)[1] == spanish.check_table


names = st.sampled_from(["A", "a", "B", "PG", "value", "", " ", "d6", "\0"])
formulas = st.lists(st.sampled_from([*"AB{}()+-*/=1 0", "PG", "d6", "value", "total", "objetivo."]), max_size=6).map(
    "".join
)
values = st.one_of(formulas, st.integers(), names, st.none())
options = st.dictionaries(
    st.sampled_from(["least", "most", "adds", "cost", "start", "rest", "as", "also"]), values, max_size=2
)
tables = st.dictionaries(names, values, max_size=3)
sheets = st.fixed_dictionaries(
    {},
    optional={
        "numbers": st.dictionaries(names, st.integers(0, 9), max_size=2),
        **dict.fromkeys(("derived", "counters"), st.dictionaries(names, formulas, max_size=2)),
        **dict.fromkeys(("health", "initiative", "speed"), formulas),
        "fields": st.dictionaries(names, options, max_size=1),
    },
)
checks = st.fixed_dictionaries(
    {"dice": formulas},
    optional={"ways": tables, "outcomes": st.lists(st.fixed_dictionaries({"when": formulas, "is": st.just("botch")}))},
)


@settings(max_examples=50)
@given(st.fixed_dictionaries({}, optional={"sheet": sheets, "check": checks}))
def test_any_tables_are_refused_or_give_a_game_that_reads_back(data):
    try:
        game = read_game(data)
    except BadBook:
        return
    again = read_game(msgspec.to_builtins({"sheet": game.sheet_table, "check": game.check_table}))
    assert new_counters(Played("", "", Sheet(again))) == new_counters(Played("", "", Sheet(game)))
