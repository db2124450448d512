"""A scene for the engine alone: Ana and Luis are players', and Matón is the GM's."""

from rules.dice import ScriptedDice
from rules.play import play
from rules.tags.names import Names
from rules.tags.reading import read_tag
from rules.wod import SYSTEM
from rules.wod.sheet import Sheet, Specialty
from rules.world import Author, Character, Counter, World

KNOWN = {name: name for name in ("Ana", "Luis", "Matón")}
GM = Author(gm=True, knows=KNOWN)
PLAYER = Author(plays=frozenset({"Ana"}), knows=KNOWN)


def scene(**options):
    ana = Sheet(extras={"Sexto-sentido": 2}, specialties=(Specialty("medicine", "poisons"),))
    characters = (
        Character("Ana", "Ana", ana, counters=(Counter("Vitae", 5, 5),)),
        Character("Luis", "Luis", Sheet()),
        Character("Matón", "Matón", Sheet(extras={"Vigor": 3}), npc=True),
    )
    return World(SYSTEM, {one.id: one for one in characters}, tuple(KNOWN), options=options)


def command(world, tag, actor="Ana", author=GM):
    return read_tag(tag, Names(world, author, actor), (*SYSTEM.verbs, SYSTEM.notice))


def step(world, tag, faces=(), actor="Ana", author=GM):
    dice = ScriptedDice(faces)
    [done] = play(world, [command(world, tag, actor, author)], dice)
    assert not dice.left
    return done
