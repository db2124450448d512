"""The creatures that a post is about to bring in, so that its later tags and its preview can name them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from campaigns.access import Viewer
from campaigns.ids import new_key
from campaigns.models import Campaign
from characters import sheets
from characters.casting import create_from_cast, creature_name, in_words, thrown_away
from characters.models import Status
from characters.rehearsal import CastError
from characters.roster import Person, Roster
from rules.book.entries import Creature
from rules.effects.creatures import FORESEEN, HOW_MANY, arrivals_of, name_for
from rules.limits import SPAWN_TAGS_A_POST, TARGETS
from rules.refusals import Refusal, refused
from rules.results import Ref
from rules.tags.names import Names
from rules.tags.verbs import Command
from rules.world import Character, World


class Newcomers:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.tags = viewer, 0
        self.people: dict[str, Person] = {}
        # Those whose numbers the players will see.
        self.counted: list[str] = []
        self.models: dict[str, Character[Any]] = {}

    def foresee(self, command: Command, names: Names[Any]) -> tuple[Command, Names[Any]]:
        """The `[aparecer]` with its creatures' sheets, and the names for the tags after it. Raises Refused."""
        self.tags += 1
        if self.tags > SPAWN_TAGS_A_POST:
            raise refused("spawn.too_many_tags", limit=SPAWN_TAGS_A_POST)
        if len(self.people) + (command.get(HOW_MANY) or 1) > TARGETS:
            raise refused("spawn.too_many", limit=TARGETS)
        model, made = self._model(command.subject), []
        met = (one for one in Roster.of(self.viewer).people.values() if not one.npc or one.known or one.player_id)
        taken = [*(name for one in met for name in (one.name, one.alias)), *self.counted]
        if command.secret:
            taken += (one.name for one in self.people.values())
        for arrival in arrivals_of(command):
            # One that is to take a mark goes by a number until then, since nobody could guess the mark.
            taken.append(name := name_for(model.name, replace(arrival, hidden=False), taken))
            made.append(replace(model, id=arrival.id, name=name))
        self.counted += [] if command.secret else [one.name for one in made]
        self.people |= {one.id: _person(one) for one in made}
        world = replace(names.world.put(*made), cast_ids=(*names.world.cast_ids, *(one.id for one in made)))
        author = replace(names.author, knows={**names.author.knows, **{one.id: one.name for one in made}})
        command = replace(command, values={**command.values, FORESEEN: tuple(made)})
        return command, replace(names, world=world, author=author)

    def _model(self, creature: Creature) -> Character[Any]:
        campaign = self.viewer.campaign
        if creature.key not in self.models:
            try:
                [made] = world_with(campaign, creature).cast
            except CastError as error:
                raise refused("spawn.broken", name=creature.name, cause=in_words(error)) from None
            self.models[creature.key] = replace(made, name=creature_name(campaign, creature))
        return self.models[creature.key]


def world_with(campaign: Campaign, creature: Creature) -> World[Any]:
    """Only its system's tables know how to make a sheet, so one is made, read and thrown away. Raises CastError."""
    with thrown_away():
        row = create_from_cast(campaign, new_key(), creature.cast, strict=False, npc=True)
        return sheets.load_world(campaign, [row])


def with_names(refusals: list[Refusal], newcomers: Mapping[str, Person]) -> list[Refusal]:
    """A refused post brings nobody in, so their ids would mean nothing to whoever words these."""

    def named(value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(named, value))
        return newcomers[value.id].name if isinstance(value, Ref) and value.id in newcomers else value

    return [replace(one, params={key: named(value) for key, value in one.params.items()}) for one in refusals]


def _person(one: Character[Any]) -> Person:
    blank = Person._make(None for _ in Person._fields)
    return blank._replace(key=one.id, name=one.name, status=Status.ACTIVE, npc=True, known=True)
