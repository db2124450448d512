"""Rolls that belong to no scene: those of the front door's sample, and the plain dice of an application's thread."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.contrib.auth.models import AnonymousUser

from campaigns.access import Viewer
from campaigns.ids import new_key
from campaigns.ledger import stored
from campaigns.ledger.models import Event
from campaigns.models import Campaign, Member
from characters.roster import Person, Roster
from posts.cards.render import loose_card
from posts.markup import ParsedPost
from posts.wording import Wording
from rules.dice import Dice
from rules.play import dry_run, play
from rules.refusals import Refused
from rules.tags.names import Names
from rules.tags.reading import read_tag
from rules.tags.verbs import Command, Verb
from rules.wod import SYSTEM
from rules.wod.gear import House
from rules.world import Character, World


def roster_of(people: Iterable[Person] = ()) -> Roster:
    """That of a campaign which is stored nowhere, as its one member reads it."""
    campaign = Campaign(system=SYSTEM.key)
    roster = Roster(Viewer(campaign, Member(pk=1, campaign=campaign), AnonymousUser()))
    roster.people, roster.audiences = {person.key: person for person in people}, {}
    return roster


def world_of(characters: Iterable[Character[Any]] = ()) -> World[Any]:
    by_key = {character.id: character for character in characters}
    return World(SYSTEM, by_key, tuple(by_key), house=House())


def tried(written: ParsedPost, names: Names[Any], verbs: tuple[Verb, ...] | None = None) -> list[Command]:
    """Its tags, once they have been tried with the worst and the best dice. Raises Refused."""
    commands = [replace(read_tag(tag.text, names, verbs), key=new_key()) for tag in written.tags]
    for run in dry_run(names.world, commands):
        if run.refusal:
            raise Refused(run.refusal)
    return commands


def rolled(written: ParsedPost, world: World[Any], commands: Sequence[Command], dice: Dice) -> dict[str, Any]:
    """Each tag's result as it is stored, by its slot."""
    steps = play(world, commands, dice)
    return {tag.slot: stored.dump_result(step.result) for tag, step in zip(written.tags, steps, strict=True)}


def cards(results: dict[str, Any], wording: Wording) -> dict[str, str]:
    return {slot: loose_card(Event(kind=Event.Kind.TAG, card=result), wording) for slot, result in results.items()}
