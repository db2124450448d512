"""The engine alone, with no database: Ana, Luis and Matón in one scene."""

from dataclasses import replace
from itertools import count

from rules.dice import ScriptedDice
from rules.hitos import SYSTEM
from rules.hitos.sheet import Cult, Sheet
from rules.hitos.traits import CHARACTERISTICS, CULT_ATTRIBUTES, SKILLS
from rules.play import play
from rules.tags.names import Names
from rules.tags.reading import read_tag
from rules.world import Author, Character, PastRoll, World

KNOWN = {"ana": "Ana", "luis": "Luis", "thug": "Matón"}
GM = Author(gm=True, knows=KNOWN)
_events = count()


def sheet(**fields):
    return Sheet({trait.key: 5 for trait in (*CHARACTERISTICS, *SKILLS)}, **fields)


def new_world(**options):
    cult = Cult({trait.key: 5 for trait in CULT_ATTRIBUTES}, ("Amigos en el juzgado",))
    cast = (
        Character("ana", "Ana", sheet(own_aspects=("Exboxeador", "Sí, y qué"), arcane={"Nigromancia": 4}, cult=cult)),
        Character("luis", "Luis", sheet(own_aspects=("Cojera",))),
        Character("thug", "Matón", sheet(own_aspects=("Tuerto",), arcane={"Mal de ojo": 3}, own_rd=2), npc=True),
    )
    return World(SYSTEM, {character.id: character for character in cast}, tuple(KNOWN), options=options)


def player(id):
    return Author(plays=frozenset({id}), knows=KNOWN)


def names(world, who):
    return Names(world, player(who) if who in ("ana", "luis") else GM, who)


def step(world, who, tag, dice):
    """`who` is a character's id, or None for the GM. Returns the next world, with its rolls remembered."""
    command = replace(read_tag(tag, names(world, who)), key=f"e{next(_events)}")
    (done,) = play(world, [command], dice)
    rolls = enumerate(done.result.rolls)
    past = tuple(PastRoll(command.key, at, roll, done.result.label) for at, roll in rolls if roll.remembered)
    return replace(done.after, past=world.past + past), done.result


def run(world, who, tag, *faces):
    dice = ScriptedDice(faces)
    world, result = step(world, who, tag, dice)
    assert not dice.left
    assert result.no_effect is None
    return world, result
