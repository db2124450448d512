"""The readers of formulas and books: whatever they are given, they answer with a value or a worded mistake."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from posts.wording import _REFUSALS
from rules import limits
from rules.book import KINDS, BadBook, Usable, formulas, read_book, read_entry, read_toml, write_entry
from rules.book.vocabulary import FIELDS
from rules.dice import HighDice, LowDice
from rules.effects.checking import mistakes_in
from rules.effects.powers import use
from rules.refusals import Refused
from rules.systems import SYSTEMS
from tests.rules.book.stage import Stage

VALUES = {"fuerza": 3, "armas de fuego": 2, "exitos": 5, "espacios 1": 4}
fuzz = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def lookup(variable):
    return VALUES.get(variable.name, 0) * (10 if variable.of_target else 1)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3", 7),
        ("−7 / 2", -4),
        ("FUERZA × (Armas de Fuego - -1)", 9),
        ("min(ÉXITOS, 3) + max(0, nada)", 3),
        ("objetivo.Fuerza + target.fuerza + yo.Fuerza", 63),
        ("(Fuerza >= 3) + (Fuerza < 3) + (Fuerza = 3 and 1 != 2)", 2),
        ('{Espacios 1} + "fuerza"', 7),
        ("5 / nada", 0),
        ("1000000 * 1000000", limits.NUMBER),
    ],
)
def test_formulas(text, value):
    assert formulas.parse(text).value(lookup) == value


def mistakes(toml, system="wod"):
    try:
        book = read_toml(toml)
    except BadBook as error:
        found = error.mistakes
    else:
        found = mistakes_in(book.entries, book, SYSTEMS[system])
    return [(one.entry, one.field, one.cause.code) for one in found]


@pytest.mark.parametrize(
    ("line", "field", "code"),
    [
        ('powers.X.success = "[usar X]"', "success", "book.verb_not_allowed"),
        ('powers.X.botch = "[turno]"', "botch", "book.verb_not_allowed"),
        ('powers.X.success = "[estado yo, Nadie]"', "success", "condition.unknown"),
        ('powers.X.success = "[daño yo, {1 +} letal]"', "success", "formula.unfinished"),
        ('powers.X.success = "[daño yo, {1d6} letal]"', "success", "formula.unexpected"),
        ('powers.X.success = "[daño yo, 1 letal"', "success", "book.brackets"),
        ('powers.X.success = "daño yo, 1 letal"', "success", "book.only_tags"),
        (f'powers.X.success = "{"[curar yo, 1]" * 11}"', "success", "book.too_many_tags"),
        ('powers.X.success = "[daño Pepe, 1 letal]"', "success", "book.only_pronouns"),
        ('powers.X.success = "[gastar Vitae 2]"', "success", "book.no_counter"),
        ('powers.X.roll = "Presncia + Pelea"', "roll", "name.nearest"),
        ("powers.X.targets = 51", "targets", "book.wrong_value"),
        ("powers.X.cost = { Vitae = 1.5 }", "cost", "book.odd_value"),
        ("powers.X.sucess = 1", "sucess", "book.unknown_field"),
        ('conditions.X.each_round = "[daño objetivo, 1 letal]"', "each_round", "entry.nobody"),
        ('conditions.X.modifiers.speed = "objetivo.Fuerza"', "modifiers.speed", "book.no_target"),
        ("conditions.X.modifiers.atacks = 1", "modifiers.atacks", "book.misspelt"),
        ('conditions.X.forbids = ["hablar"]', "forbids", "book.wrong_value"),
        ('conditions.X.immune = ["frío"]', "immune", "book.unknown_harm"),
        ('tables.X = { dice = "1d3", rows = { 1 = "a", 3 = "b" } }', "rows", "book.row_missing"),
        ('tables.X = { dice = "1d3", rows = { 1-2 = "a", 2-3 = "b" } }', "rows", "book.row_twice"),
        ('tables.X = { dice = "1d3", rows = { 1-4 = "a" } }', "rows", "book.row_outside"),
        ('tables.X = { dice = "1d6!" }', "dice", "book.table_dice"),
        ("items.x = {}\nitems.X = {}", "name", "book.name_taken"),
    ],
)
def test_a_mistake_names_the_entry_the_field_and_the_cause(line, field, code):
    assert mistakes(line) == [("X", field, code)]


def test_what_only_a_real_sheet_can_tell_is_no_mistake():
    line = 'roll = "Gnosis + Fuerzas + {Vigor}", success = "[gastar Don 1, 1] [ataque objetivo, con Garras]"'
    assert mistakes(f"powers.X = {{ {line} }}") == []


def test_a_file_may_be_in_spanish_and_is_written_with_the_keys():
    [entry] = read_toml('\ufeff[Estados.Cegado]\nModificadores = { Defensa = -2 }\nimpide = ["Acción"]').entries
    assert write_entry(entry) == ("Cegado", {"modifiers": {"defense": -2}, "forbids": ["action"]})


def test_too_many_entries():
    assert mistakes("\n".join(f"items.a{n} = {{}}" for n in range(limits.ENTRIES + 1))) == [("", "", "book.too_many")]


def soup(*words):
    return st.lists(st.sampled_from(words) | st.text(max_size=3), max_size=9).map(" ".join)


SIGNS = ("+", "-", "*", "/", "(", ")", ",", ".", "<", ">=", "=", "{", "}", '"')
FORMULAS = soup(*SIGNS, "0", "1", "999999", "min(", "max(", "and", "Fuerza", "objetivo.", "éxitos", "d6")
WORDS = ("yo", "objetivo", "todos", "X", "3 turnos", "fin", "{éxitos}", "{-Fuerza} letal", "2 letal", "mC", "+{total}")
WORDS += ("oculta", "ciega", "como objetivo", "Vitae", "Voluntad", "1d6", "contra objetivo: Voluntad", "espada")
VERBS = sorted({verb.words.es for system in SYSTEMS.values() for verb in system.verbs})
PIECES = st.lists(st.sampled_from(WORDS), max_size=3).map(", ".join)
TAGS = st.lists(st.builds("[{} {}]".format, st.sampled_from(VERBS), PIECES), max_size=10).map(" ".join)
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.dates() | FORMULAS | TAGS
KEYS = st.sampled_from([*FIELDS, "es", "en", "1-6", "speed"]) | st.text(max_size=3)
DATA = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner), max_leaves=4)


@fuzz
@given(FORMULAS)
def test_any_formula_has_a_value_or_a_worded_refusal(text):
    try:
        assert abs(formulas.parse(text).value(lookup)) <= limits.NUMBER
    except Refused as error:
        assert error.refusal.code in _REFUSALS  # noqa: PT017


@fuzz
@given(st.sampled_from(sorted(KINDS)), st.text(max_size=4), st.dictionaries(KEYS, DATA, max_size=2))
def test_any_entry_is_read_and_written_back_or_its_mistake_is_worded(kind, name, data):
    try:
        book = read_book({kind: {name: data}})
    except BadBook as error:
        assert {one.cause.code for one in error.mistakes} <= _REFUSALS.keys()  # noqa: PT017
        return
    [entry] = book.entries
    assert read_entry(kind, *write_entry(entry), key=entry.key) == entry
    assert all(one.kind == kind for one in mistakes_in([entry], book, SYSTEMS["wod"]))


@fuzz
@given(soup("[", "]", "[[", "powers", ".", "=", "{", "}", '"', "\n", "1", "9" * 5000, "[" * 2000))
def test_any_text_is_a_book_or_a_mistake(text):
    with suppress(BadBook):
        assert read_toml(text).sections == {}


@fuzz
@given(st.sampled_from(["wod", "hitos"]), TAGS, st.sampled_from([LowDice(), HighDice()]))
def test_an_entrys_tags_never_refuse_or_break_a_use(system, script, dice):
    stage = Stage("conditions.X = {}\ncreatures.X = {}\npowers.X.roll = 'Voluntad'", system)
    command = stage.command("Ana", "usar X, sobre Luis")
    assert isinstance(command.subject, Usable)
    entry = replace(command.subject, success=script, failure=script)
    assert use(stage.world, replace(command, subject=entry), dice)[1].title.code == "use.on"
