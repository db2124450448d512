"""Whatever is played, and however the dice fall."""

import json
import random
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from rules.hitos.tracks import Side, Stage, Track
from tests.rules.hitos.table import new_world, step

PLAYERS = [
    (who, tag.format(other=other, own=own, theirs=theirs))
    for who, other, own, theirs in (("ana", "Luis", "Exboxeador", "Cojera"), ("luis", "Ana", "Cojera", "Exboxeador"))
    for tag in (
        "tirada Reflejos + Combate",
        "tirada Aguante, aspecto {own}",
        "tirada Voluntad, contra {other}: Voluntad",
        "ataque {other}, con espada",
        "ataque Matón, con escopeta, agotar {own}",
        "ayudar {other}, con Fortaleza",
        "auxilio {other}",
        "estabilizar {other}",
        "calmar {other}",
        "aspecto {own}, repetir m C",
        "aspecto {own}, agotar",
        "aspecto {theirs}, contra {other}, repetir M",
        "aspecto {own}, contra {other}, agotar",
        "rechazar",
        "iniciativa",
        "pasar",
    )
]
GMS = [
    (None, tag)
    for tag in (
        "combate todos y Matón, sorpresa Matón",
        "combate fin",
        "turno",
        "tiempo 5 horas",
        "tiempo 8 días",
        "daño todos, mCM",
        "daño todos, CM, mental",
        "daño Ana, veneno ricina",
        "daño Luis, explosión coche bomba",
        "curar todos, C",
        "curar todos, C, mental",
        "terror todos, horror",
        "drama todos, -3",
        "degeneración Luis, +4",
        "sesión",
        "aspecto Cojera, contra Luis, repetir C M, forzar",
        "aspecto Exboxeador, como Ana, repetir m, forzar",
        "rechazar, como Luis, forzar",
    )
]
MOVES = st.lists(
    st.sampled_from([*PLAYERS, *GMS, *GMS, ("ana", "arcano Nigromancia, uso mayor")]), min_size=20, max_size=50
)
SEEDS = st.integers(0, 10_000)


class SeededDice:
    """Rich in 1s and 10s, so that criticals and fumbles come up."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.drawn = 0

    def roll(self, sides):
        self.drawn += 1
        return self.random.choice([1, sides, *range(1, sides + 1)])


def games(moves, seed):
    world, dice = new_world(), SeededDice(seed)
    for who, tag in moves:
        drawn = dice.drawn
        after, result = step(world, who, tag, dice)
        yield world, after, result, dice.drawn - drawn
        world = after


@given(MOVES, SEEDS)
def test_tracks_keep_their_bounds_and_their_ends(moves, seed):
    for before, after, result, _ in games(moves, seed):
        for id, character in after.characters.items():
            sheet = character.sheet
            assert 0 <= sheet.degeneration <= 10
            assert character.npc >= before[id].npc
            assert character.npc or sheet.degeneration < 10
            assert sheet.mind.consolidated == 0
            for side in Side:
                old, track = before[id].sheet.track(side), sheet.track(side)
                assert 0 <= track.consolidated <= track.lost <= 21
                assert sheet.stage(side) == (Stage.ENDED if track.ended else track.lost // 7)
                assert track.lost or not track.clock
                changed = (old.lost, old.consolidated, old.ended) != (track.lost, track.consolidated, track.ended)
                assert (track.version > old.version) == changed
                if old.ended and not result.revises:
                    assert not changed


@given(MOVES, SEEDS)
def test_drama_is_never_owed_and_moves_only_by_its_rules(moves, seed):
    # For the whole table: an aspect in favour costs 1; against, 1 changes hands or comes from the GM.
    allowed = {"aspect": {-1, 0, 1}, "refuse": {-2, -1, 0}, "roll": {-1, 0}}
    for before, after, result, _ in games(moves, seed):
        change = sum(after[id].sheet.drama - before[id].sheet.drama for id in after.cast_ids)
        assert result.verb == "drama" or change in allowed.get(result.verb, {0})
        for character in after.cast:
            assert character.sheet.drama >= 0
            assert len(set(character.sheet.exhausted)) == len(character.sheet.exhausted)


@given(MOVES, SEEDS)
def test_every_die_drawn_is_on_the_card_and_a_refusal_draws_none(moves, seed):
    for before, after, result, drawn in games(moves, seed):
        assert drawn == sum(not die.kept for roll in result.rolls for die in roll.dice)
        assert all(json.loads(json.dumps(roll.inputs)) == roll.inputs for roll in result.rolls)
        if result.no_effect:
            assert after == before


@given(
    SEEDS, st.sampled_from(["ataque Matón, con fusil", "auxilio Luis", "arcano Nigromancia, uso mayor, sin testigos"])
)
def test_refusing_an_aspect_brings_back_the_first_result(seed, tag):
    dice = SeededDice(seed)
    rolled, first = step(new_world().change("luis", body=Track(lost=12, consolidated=3)), "ana", tag, dice)
    spoiled, _ = step(rolled, None, "aspecto Exboxeador, contra Ana, repetir m C M", dice)
    restored, last = step(spoiled, "ana", "rechazar", dice)
    assert last.figures == first.figures
    for id in restored.cast_ids:
        for side in Side:
            assert replace(restored[id].sheet.track(side), version=0) == replace(
                rolled[id].sheet.track(side), version=0
            )


@given(SEEDS, st.integers(1, 21), st.sampled_from(Side), st.lists(st.integers(1, 400), min_size=1, max_size=6))
def test_one_long_rest_is_the_same_as_its_pieces(seed, lost, side, hours):
    start = new_world().change("ana", **{side.value: Track(lost=lost)})
    at_once, _ = step(start, None, f"tiempo {sum(hours)} horas", SeededDice(seed))
    in_pieces, dice = start, SeededDice(seed)
    for piece in hours:
        in_pieces, _ = step(in_pieces, None, f"tiempo {piece} horas", dice)
    assert in_pieces["ana"] == at_once["ana"]
