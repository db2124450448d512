"""Every verb is played with one more source of modifiers, which must reach each roll exactly once."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.common import plain_dice
from rules.common.requests import read_answer
from rules.modifiers import Purpose
from rules.play import play
from rules.results import Part
from rules.tags.names import Names
from rules.tags.reading import read_tag
from rules.world import PastRoll
from tests.rules.examples import RULEBOOK
from tests.rules.hitos import table as hitos
from tests.rules.wod import table as wod

# Each row: the actor, the tag, the face of every die, and each roll as `actor purpose target traits`.
WOD = [
    ("Ana", "tirada 2d6, +1", 1, ["Ana plain_dice"]),
    ("Ana", "tirada Fuerza + Pelea", 1, ["Ana check strength brawl"]),
    (None, "tirada 4", 1, ["check"]),
    ("Ana", "tirada Fuerza, contra Luis: Aplomo", 1, ["Ana check Luis strength", "Luis opposition Ana resolve"]),
    ("Ana", "tirada Fuerza, resiste Luis: Aplomo", 1, ["Ana check Luis strength"]),
    ("Ana", 'extendida Fuerza, dif 9, "x"', 2, ["Ana check strength"]),
    ("Ana", 'extendida "x"', 2, ["Ana check strength"]),
    ("Ana", "ayudar Luis, con Fuerza", 2, ["Ana help Luis strength"]),
    (None, "percibir Astucia", 1, ["Ana perception wits", "Luis perception wits"]),
    (None, "pedir Luis, Fuerza", 1, ["Luis check strength"]),
    ("Luis", "esquivar", 1, []),
    ("Ana", "ataque Luis, con pistola", 2, ["Ana attack Luis dexterity firearms", "Luis dodge Ana"]),
    ("Ana", "derribar Matón, +5", 8, ["Ana attack Matón strength brawl"]),
    ("Matón", "levantarse", 1, []),
    ("Ana", "apresar Matón, +5", 8, ["Ana attack Matón strength brawl"]),
    ("Matón", "zafarse", 2, ["Matón check Ana strength brawl", "Ana opposition Matón strength brawl"]),
    *(("Luis", tag, 1, []) for tag in ("apuntar Ana", "correr", "gastar voluntad", "resistir Aplomo")),
    (None, "daño Luis, 7 contundente", 1, []),
    (None, "combate Luis", 1, ["Luis initiative dexterity composure"]),
    ("Ana", "iniciativa", 1, ["Ana initiative dexterity composure"]),
    ("Ana", "pasar", 1, []),
    (None, "turno", 8, ["Luis survival stamina resolve"]),
    (None, "combate fin", 1, []),
    ("Ana", "auxilio Luis", 2, ["Ana healing Luis dexterity medicine"]),
    (None, "daño Luis, 7 letal", 1, []),
    ("Ana", "estabilizar Luis", 2, ["Ana healing Luis dexterity medicine"]),
    (None, "pecado Ana, nivel 1", 2, ["Ana degeneration"]),
    (None, "pecado Ana, nivel 1", 2, ["Ana degeneration", "Ana degeneration morality"]),
    ("Ana", "gastar Vitae", 1, []),
    *((None, tag, 1, []) for tag in ("hospital Luis", "curar Luis, 1", "tiempo 3 días", "redimir Ana", "vicio Ana")),
    *((None, tag, 1, []) for tag in ("virtud Ana", "recuperar Ana, Vitae", "px Ana, +1")),
]
HITOS = [
    ("ana", "tirada 2d6, +1", 5, ["ana plain_dice"]),
    ("ana", "tirada Aguante", 5, ["ana check endurance"]),
    ("ana", "aspecto Exboxeador, repetir m", 5, ["ana check endurance"]),
    ("ana", "tirada Voluntad, contra Luis: Reflejos", 5, ["ana check luis willpower", "luis opposition ana reflexes"]),
    ("luis", "aspecto Cojera, contra Ana", 5, ["ana check luis willpower"]),
    ("ana", "rechazar", 5, ["ana check luis willpower"]),
    ("ana", "ayudar Luis, con Fortaleza", 5, ["ana help luis fortitude"]),
    ("ana", "ataque Luis", 2, ["ana attack luis reflexes combat"]),
    ("ana", "arcano Nigromancia, uso menor", 5, ["ana power willpower Nigromancia", "luis resistance composure"]),
    (None, "percibir Intelecto", 5, ["ana perception intellect", "luis perception intellect"]),
    (None, "pedir Luis, terror miedo", 2, ["luis resistance composure"]),
    (None, "terror Luis, miedo", 2, ["luis resistance composure"]),
    (None, "daño Luis, veneno víbora", 2, ["luis resistance endurance"]),
    # Dice that only give an amount of damage or healing take no modifier of any kind.
    (None, "daño Luis, mC", 2, ["amount"]),
    (None, "curar Luis, m", 2, ["amount"]),
    ("ana", "auxilio Luis", 2, ["ana healing luis intellect culture"]),
    (None, "daño Luis, 99, mental", 5, []),
    ("ana", "calmar Luis", 9, ["ana healing luis willpower interaction"]),
    (None, "daño Luis, 99", 5, []),
    ("ana", "estabilizar Luis", 2, ["ana healing luis intellect culture"]),
    (None, "combate Matón", 5, ["thug initiative"]),
    ("ana", "iniciativa, +1", 5, ["ana initiative"]),
    ("ana", "pasar", 5, []),
    (None, "turno", 9, ["luis survival endurance"]),
    (None, "combate fin", 5, []),
    (None, "tiempo 7 días", 5, ["luis recovery endurance", "luis recovery composure"]),
    ("ana", "gastar Vitae", 5, []),
    *((None, tag, 5, []) for tag in ("degeneración Ana, +1", "drama Ana, +1", "sesión", "px Ana, +1")),
    (None, "recuperar Ana, Vitae", 5, []),
]


class SameFace:
    def __init__(self, face):
        self.face, self.drawn = face, 0

    def roll(self, sides):
        self.drawn += 1
        return self.face


def describe(world, roll):
    words = (roll.actor, roll.purpose.name.lower(), roll.target, *roll.traits)
    return [Part("extra: " + " ".join(filter(None, words)), 1)]


def with_source(world, source):
    return replace(world, system=replace(world.system, modifier_sources=(*world.system.modifier_sources, source)))


def gathered(roll):
    """What the extra source was told about this roll, after checking that its part counted."""
    if roll.formula:
        assert (roll.formula, roll.total) == ("2d6 +2", sum(die.face for die in roll.dice) + 2)
        return f"{roll.roller} plain_dice"
    total = sum(part.value for part in roll.parts)
    assert roll.total == total if roll.pool is None else roll.pool == max(0, total)
    if all(part.from_dice for part in roll.parts):
        return "amount"
    [name] = [part.name for part in roll.parts if str(part.name).startswith("extra: ")]
    return name.removeprefix("extra: ")


def hitos_world():
    world = hitos.new_world()
    return world.put(replace(world["ana"], counters=wod.scene()["Ana"].counters))


@pytest.mark.parametrize(
    ("world", "gm", "rows"), [(wod.scene(), wod.GM, WOD), (hitos_world(), hitos.GM, HITOS)], ids=["wod", "hitos"]
)
def test_every_roll_gathers_its_modifiers_in_one_place(world, gm, rows):
    world = with_source(world, describe)
    verbs, played = (*world.system.verbs, world.system.notice), set()
    for at, (actor, tag, face, expected) in enumerate(rows):
        dice = SameFace(face)
        [step] = play(world, [replace(read_tag(tag, Names(world, gm, actor), verbs), key=f"e{at}")], dice)
        played.add(step.command.verb)
        if step.result.verb == "request":
            [offer] = step.result.offers
            [step] = play(step.after, [read_answer(step.after, gm, offer.tag, offer.to)], dice)
        rolls = step.result.rolls
        assert step.result.no_effect is None, tag
        assert [gathered(roll) for roll in rolls] == expected, tag
        assert dice.drawn == sum(not die.kept for roll in rolls for die in roll.dice), tag
        past = (PastRoll(f"e{at}", index, roll) for index, roll in enumerate(rolls) if roll.remembered)
        world = replace(step.after, past=(*world.past, *past))
    # Those that need a map draw no dice.
    unplayed = {verb.key for verb in verbs if verb not in played and not verb.needs_map}
    assert not unplayed - RULEBOOK, "A new verb needs a row here."


def test_every_purpose_is_played():
    words = {word for *_, expected in (*WOD, *HITOS) for roll in expected for word in roll.split()}
    assert {purpose.name.lower() for purpose in Purpose} <= words


def test_the_odds_of_plain_dice_count_the_extra_source():
    world = with_source(wod.scene(), describe)
    assert plain_dice.odds(world, wod.command(world, "tirada 1d6, dif 6")) == Fraction(2, 6)
