"""A scene with a rulebook, for the engine alone. Everyone has every power of the book."""

from dataclasses import replace
from itertools import count

from rules.book import Power, read_toml
from rules.dice import ScriptedDice
from rules.effects.checking import mistakes_in
from rules.play import check, play
from rules.refusals import Refused
from rules.results import Note
from rules.tags.names import Names
from rules.tags.reading import read_tag
from rules.world import Author, PastRoll
from tests.rules.hitos import table as hitos
from tests.rules.wod import table as wod


class Stage:
    def __init__(self, toml="", system="wod"):
        world, book = wod.scene() if system == "wod" else hitos.new_world(), read_toml(toml)
        assert mistakes_in(book.entries, book, world.system) == []
        powers = tuple(power.key for power in book.all(Power) if not power.needs)
        self.world = replace(world, book=book).put(*(replace(one, powers=powers) for one in world.cast))
        self.ids, self.events = {one.name: one.id for one in world.cast}, count()

    def __getitem__(self, name):
        return self.world[self.ids[name]]

    def author(self, who):
        known = {id: name for name, id in self.ids.items()}
        is_player = who in ("Ana", "Luis")
        return Author(plays=frozenset({self.ids[who]}), knows=known) if is_player else Author(gm=True, knows=known)

    def command(self, who, tag):
        names = Names(self.world, self.author(who), self.ids.get(who))
        return replace(read_tag(tag, names), key=f"e{next(self.events)}")

    def play(self, who, tag, *faces, dice=None):
        command, scripted = self.command(who, tag), ScriptedDice(faces)
        [step] = play(self.world, [command], dice or scripted)
        assert (step.result.no_effect, list(scripted.left)) == (None, [])
        past = (PastRoll(command.key, at, roll) for at, roll in enumerate(step.result.rolls) if roll.remembered)
        self.world = replace(step.after, past=(*self.world.past, *past))
        return step.result

    def refusal(self, who, tag):
        try:
            reason = check(self.world, self.command(who, tag))
        except Refused as error:
            reason = error.refusal
        return reason and reason.code

    def conditions(self, name):
        return {one.name: one.rounds or one.minutes for one in self[name].conditions}

    def things(self, name):
        return {one.name: one.amount for one in self[name].things}


def notes(result, code):
    return [line for line in (*result.gist, *result.lines) if isinstance(line, Note) and line.code == code]


def parts(result):
    return {
        part.name: part.value for part in result.rolls[0].parts if isinstance(part.name, str) and not part.from_dice
    }
