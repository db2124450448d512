from random import Random

from hypothesis import given
from hypothesis import strategies as st

from rules.play import check, play
from rules.wod.gear import after_armour
from rules.wod.health import STATES, Care, Health, State, Wound, hurt, in_order, resized
from rules.wod.sheet import Stance
from tests.rules.wod.table import KNOWN, command, scene, step

lots = st.fixed_dictionaries({wound: st.integers(0, 8) for wound in Wound})
people = st.sampled_from(list(KNOWN))
TAGS = """ataque {0}, +4|ataque {0}, con hacha, impetuoso|ataque {0}, con rifle, zona ojo, voluntad|derribar {0}, +6
apresar {0}, +6|apresar {0}, +6, forzar|zafarse|zafarse, forzar|levantarse|esquivar, voluntad|correr|apuntar {0}|pasar
ayudar {0}, con Fuerza|tirada Fuerza, contra {0}: Aplomo|tirada 4, resiste {0}: Aplomo|resistir Aplomo|gastar voluntad
extendida Fuerza, dif 3, "x"|extendida "x"|combate todos y Matón|combate todos, sorpresa Ana|combate fin|iniciativa
turno|tiempo 13 horas|daño {0}, 4 letal|daño {0}, 7 contundente|curar {0}, 1|auxilio {0}|estabilizar {0}|hospital {0}
vicio {0}|virtud {0}|pecado {0}, nivel 1, -1|redimir {0}|percibir Percepción"""


class SeededDice(Random):
    def roll(self, sides):
        return self.randint(1, sides)


def assert_sound(health, boxes):
    assert health.track == in_order(health.track)
    assert len(health.track) <= boxes
    assert health.state in STATES[health.track[boxes - 1 :]]
    assert 0 <= health.progress < 1
    assert health.track or health == Health()


@given(st.lists(lots, max_size=4), st.integers(2, 12), st.integers(2, 12))
def test_the_track_is_sorted_and_fits(blows, boxes, size):
    health = Health()
    for lot in blows:
        health = hurt(health, boxes, lot)
        assert_sound(health, boxes)
    assert_sound(resized(health, size), size)


@given(lots, st.integers(0, 12), st.integers(0, 12))
def test_armour_never_worsens_a_wound(lot, standard, ballistic):
    left = after_armour(lot, standard=standard, ballistic=ballistic)
    assert min(left.values()) >= 0
    for lightest in range(3):
        kinds = list(Wound)[lightest:]
        assert sum(left[wound] for wound in kinds) <= sum(lot[wound] for wound in kinds)


@given(lots, st.sampled_from(Care), st.lists(st.integers(1, 9000), min_size=2, max_size=5))
def test_time_in_pieces_heals_the_same(lot, care, pieces):
    track = hurt(Health(), 7, {**lot, Wound.AGGRAVATED: min(2, lot[Wound.AGGRAVATED])}).track.replace("***", "XXX")
    health = resized(Health(track, State.STABLE, care), 7)
    world = start = scene().change("Ana", health=health, willpower=0)
    for minutes in pieces:
        world = step(world, f"tiempo {minutes} minutos").after
    assert world == step(start, f"tiempo {sum(pieces)} minutos").after


@given(
    st.lists(st.tuples(st.sampled_from(TAGS.replace("\n", "|").split("|")), people, people), min_size=25, max_size=50),
    st.integers(0, 1000),
    st.booleans(),
)
def test_whatever_check_allows_resolves_and_leaves_sound_sheets(moves, seed, switches):
    world, dice = scene(wound_penalties=switches, defense_wear=switches), SeededDice(seed)
    for tag, actor, target in moves:
        command_given = command(world, tag.format(target), actor)
        [done] = play(world, [command_given], dice)
        assert done.result.no_effect == check(world, command_given)
        world = done.after
        for id, character in world.characters.items():
            sheet = character.sheet
            assert_sound(sheet.health, sheet.boxes)
            assert 0 <= sheet.willpower <= sheet.max_willpower
            assert all(dot > sheet.morality for dot in sheet.derangements)
            assert not sheet.held_by or world[sheet.held_by].sheet.holds == id
            assert not sheet.holds or world[sheet.holds].sheet.held_by == id
            assert sheet.can_act or (sheet.stance, sheet.aim, sheet.in_hold_with) == (Stance.NONE, 0, None)
