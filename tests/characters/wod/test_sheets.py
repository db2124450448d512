import re
from pathlib import Path

import pytest

from campaigns.ledger.models import Change
from candil.rehearsals.stage import Stage, someone
from characters.actions.edit import editing_sheet
from characters.rehearsal import CastError, expected_value
from characters.sheets import load_world
from characters.wod.adapter import ADAPTER
from posts.wording import effects, help, maps, notes, refusals
from rules.wod.health import State

ROOT = Path(__file__).parents[3]


@pytest.fixture
def stage(db):
    return Stage.set(someone(), "wod", {})


def test_everything_has_wording():
    source = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "rules" / "wod").glob("*.py"))
    codes = {
        *re.findall(r'"(wod\.[a-z_.]+)"', source),
        *re.findall(r'(?:refusal|refused|note)\(\s*"([a-z_.]+)"', source),
    }
    codes |= {f"wod.{kind}.{state}" for state in State for kind in ("state", "is")} - {"wod.is.ok"}
    assert len(codes) > 100
    shared = {*notes.NOTES, *refusals.REFUSALS, *maps.REFUSALS, *effects.NOTES, *effects.REFUSALS}
    assert codes - {*ADAPTER.notes, *ADAPTER.refusals, *shared} == set()
    verbs = (*ADAPTER.system.verbs, ADAPTER.system.notice)
    assert {verb.key for verb in verbs} - {*ADAPTER.verb_help, *help.VERBS} == set()
    assert {clause.key for verb in verbs for clause in verb.clauses} - {*ADAPTER.clause_help, *help.CLAUSES} == set()
    assert {switch.key for switch in ADAPTER.system.switches} == set(ADAPTER.switches)


@pytest.mark.parametrize(
    ("cast", "edit", "expected"),
    [
        ({}, {"health": "/X/X///"}, {"health": "XX/////", "state": "reeling"}),
        ({"health": "X//////"}, {"stamina": 1}, {"health": "XX////", "state": "reeling"}),
        ({"health": "///////"}, {"stamina": 3}, {"state": "ok"}),
        ({"health": "///////"}, {"state": "unconscious", "stance": "run"}, {"state": "unconscious", "stance": "none"}),
        ({"health": "*******"}, {"health": "***"}, {"state": "ok"}),
        (
            {"health": "XXXXXXX", "state": "stable", "care": "hospital"},
            {"health": "*XXXXXX"},
            {"state": "dying", "care": "none"},
        ),
        ({}, {"resolve": 1}, {"willpower": 3}),
        ({"morality": 4, "derangement_dots": [6, 5]}, {"morality": 5}, {"derangements": 1}),
    ],
)
def test_an_edit_keeps_the_state_machines_true(stage, cast, edit, expected):
    ana = stage.cast("Ana", cast)
    change(stage, ana, **edit)
    world = load_world(stage.campaign, [ana])
    assert {key: expected_value(world, ana.key, key) for key in expected} == expected


def change(stage, character, **columns):
    with editing_sheet(character, stage.gm) as locked:
        for name, value in columns.items():
            setattr(locked.wod_sheet, name, value)
        locked.wod_sheet.save()
    character.refresh_from_db()


def test_morality_zero_by_hand_seizes_and_a_dot_hands_back(stage):
    ana = stage.cast("Ana", {})
    change(stage, ana, morality=0)
    assert ana.seized
    assert Change.objects.filter(field="seized", about=ana.pk).exists()
    change(stage, ana, morality=1)
    assert not ana.seized


@pytest.mark.parametrize(
    "keys",
    [
        {"fuerza": 6},
        {"fuerza": "x"},
        {"aplomo": "x"},
        {"suerte": 1},
        {"health": "XO"},
        {"state": "dying"},
        {"armour": "cartón"},
    ],
)
def test_an_impossible_cast_is_refused(stage, keys):
    with pytest.raises(CastError):
        stage.cast("Ana", keys)


def test_many_sheets_load_in_the_queries_of_one(stage, django_assert_num_queries):
    cast = [stage.cast(name, {"weapons": {"hacha": {}}, "armour": "kevlar"}) for name in "ABC"]
    for some in (cast[:1], cast):
        with django_assert_num_queries(11):
            ADAPTER.load(some)
