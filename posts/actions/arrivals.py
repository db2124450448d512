"""The creatures that a tag brings in become characters, and a void or a revision takes them out again."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q

from campaigns.access import Viewer
from campaigns.audiences import Readers
from campaigns.ledger.models import Change, Event
from campaigns.ledger.recording import Recording, collecting_changes, note_change
from campaigns.ledger.rewinding import model_of
from campaigns.models import Audience, Campaign
from characters.actions.copy import duplicate
from characters.casting import create_from_cast, creature_name, thrown_away
from characters.models import NAME_LENGTH, Character, Status
from characters.rehearsal import CastError
from posts.models import CastMember, Scene
from rules.belongings import Arrival
from rules.book.entries import Book, Creature
from rules.effects.creatures import name_for
from rules.text import fold
from rules.world import World

# What is left of a name's length for its number or its mark.
_ROOM = 12


def store_arrivals(
    viewer: Viewer, scene: Scene, before: World[Any], after: World[Any], readers: Readers | None
) -> None:
    """Call it inside the step's event. `readers` are those who see the card, and so meet the newcomers."""
    campaign = viewer.campaign
    arrivals, departures = after.arrivals[len(before.arrivals) :], after.departures[len(before.departures) :]
    for character in campaign.characters.filter(key__in=departures) if departures else ():
        character.status = Status.RETIRED
        character.save()
    if arrivals:
        made = _create(campaign, after.book, arrivals, readers)
        CastMember.objects.bulk_create(CastMember(scene=scene, character=character) for character in made)
    if arrivals or departures:
        viewer.memo.clear()


def _create(campaign: Campaign, book: Book, arrivals: Sequence[Arrival], readers: Readers | None) -> list[Character]:
    """One of each kind is made from its entry, and the rest are copied from it, which takes far fewer queries."""
    met = Audience.of(campaign.pk, readers) if readers and readers.characters else None
    names, made = _Names(campaign), []
    for key in dict.fromkeys(arrival.creature for arrival in arrivals):
        creature = book.get(Creature, key)
        assert creature
        name, alias = creature_name(campaign, creature), str(creature.cast.get("alias", ""))
        # A number that only some have seen would leave a gap for the rest.
        alike = [replace(one, hidden=readers is not None) for one in arrivals if one.creature == key]
        first, *rest = (
            {"key": one.id, "name": names.next(name, one), "alias": alias and names.next(alias, one)} for one in alike
        )
        fields: dict[str, Any] = {"npc": True, "known": readers is None, "known_to": met}
        fields |= {"key": first["key"], "alias": first["alias"]}
        make = partial(create_from_cast, campaign, first["name"], book=book, strict=False, **fields)
        made.append(_as_far_as_it_fits(make, creature.cast))
        made += duplicate(made[-1], rest)
    return made


def _as_far_as_it_fits(make: Callable[[Mapping[str, Any]], Character], cast: Mapping[str, Any]) -> Character:
    """The game may have changed since the entry was written. Dice have fallen by now, so nothing may be refused."""

    def fits(keys: Mapping[str, Any]) -> bool:
        try:
            with thrown_away():
                make(keys)
        except CastError:
            return False
        return True

    with suppress(CastError):
        with transaction.atomic(), collecting_changes() as changes:
            whole = make(cast)
        for change in changes:
            note_change(change)
        return whole
    kept: dict[str, Any] = {}
    for key, value in cast.items():
        kept |= {key: value} if fits({**kept, key: value}) else {}
    return make(kept)


class _Names:
    """Counts on from the characters that players know, so that no number tells of one that they do not."""

    def __init__(self, campaign: Campaign) -> None:
        self.taken: list[str] = []
        self.hidden: dict[str, tuple[Character, str]] = {}
        for character in campaign.characters.only("campaign", "key", "name", "alias", "npc", "known", "player"):
            seen = not character.npc or character.known or character.player_id
            for field in ("name", "alias"):
                if seen and getattr(character, field):
                    self.taken.append(getattr(character, field))
                elif name := getattr(character, field):
                    self.hidden[fold(name)] = (character, field)

    def next(self, base: str, arrival: Arrival) -> str:
        base = base[: NAME_LENGTH - _ROOM].rstrip()
        name = name_for(base, arrival, [*self.taken, *self.hidden] if arrival.hidden else self.taken)
        self.taken.append(name)
        if fold(name) in self.hidden:
            # One that the GM numbered by hand gives its number up.
            other, field = self.hidden.pop(fold(name))
            setattr(other, field, self.next(base, Arrival(other.key, "", hidden=True)))
            other.save()
        return name


def sparing_the_story(changes: Sequence[Change]) -> tuple[list[Change], list[int]]:
    """A void's changes, less those that would delete a creature that others' posts or cards tell of, and those ids.

    Deleting it would take its name off those cards, and hide the dice that it rolled.
    """
    born = {one.row: one.event_id for one in changes if model_of(one) is Character and not (one.field or one.before)}
    spared = [one.pk for one in Character.objects.filter(pk__in=born) if _is_in_the_story(one, born[one.pk])]
    return [one for one in changes if one.about not in spared or one.event_id != born[one.about or 0]], spared


def _is_in_the_story(character: Character, event: int) -> bool:
    later = Event.objects.filter(campaign=character.campaign_id, pk__gt=event, kind=Event.Kind.TAG)
    named = Q(card__icontains=character.key) | Q(offers__tag__contains=character.key)
    return character.posts.exists() or later.filter(named).exists()


def retire(record: Recording, ids: Sequence[int]) -> None:
    if ids:
        with record.event(Event.Kind.EDIT):
            for character in Character.objects.filter(pk__in=ids):
                character.status = Status.RETIRED
                character.save()
