"""Taking back the wounds of one blow: later events are replayed on a sheet that never took those wounds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from campaigns.ledger.models import Change, Event
from campaigns.models import Campaign
from characters.adapter import SystemAdapter, adapter_for
from characters.models import Character, SheetRow
from characters.sheets import load_world, store_characters
from rules import world as engine
from rules.common.counters import shift
from rules.results import Line, note


@dataclass(frozen=True)
class Recovery:
    """What one character gets back."""

    campaign: Campaign
    before: engine.World[Any]
    after: engine.World[Any]
    injuries: list[SheetRow]
    lines: list[Line]

    @property
    def changes_anything(self) -> bool:
        return bool(self.injuries) or self.before != self.after

    def save(self) -> None:
        """Call it inside a ledger event."""
        store_characters(self.campaign, self.before, self.after)
        for injury in self.injuries:
            injury.delete()


def recoveries(campaign: Campaign, blow: Sequence[Event]) -> list[Recovery]:
    """Work out, without storing it, what each target gets back. `blow` is the roll's event and its revisions."""
    adapter, found = adapter_for(campaign), []
    changes = Change.objects.filter(event__in=blow)
    named = blow[0].result.title.params
    targets = [one.id for one in (named.get("target"), *named.get("targets", ())) if one]
    for character in campaign.characters.filter(key__in=targets).order_by("pk"):
        world, key = load_world(campaign, [character]), character.key
        if (health := adapter.health_counter(world)) is None:
            after, lines = adapter.with_harm(world, key, _harm_without_blow(adapter, character, world[key], blow))
        else:
            after, lines = _with_points_back(world, character, health, blow)
        injuries = []
        if model := adapter.injury_model:
            made = changes.filter(model=model._meta.label_lower, field="", about=character.pk)
            injuries = list(model.objects.filter(pk__in=made.values("row")))
        if injuries:
            lines.append(note("void.injury", key))
        if not lines:
            after, lines = world, [note("void.no_change", key)]
        found.append(Recovery(campaign, world, after, injuries, lines))
    return found


def _with_points_back(
    world: engine.World[Any], character: Character, health: str, blow: Sequence[Event]
) -> tuple[engine.World[Any], list[Line]]:
    """Give back what the blow took off a counter, less whatever later healing would have wasted without it."""
    row = character.counters.filter(name=health).first()
    if not row or any(event.partly_undone for event in blow):
        return world, []
    changes = Change.objects.filter(about=character.pk, model=row._meta.label_lower, row=row.pk, field="value")
    later = changes.filter(event__gte=blow[0].pk, event__undone=False).exclude(event__kind=Event.Kind.VOID)
    points = 0
    moves: Iterable[tuple[int, Any, Any]] = later.order_by("pk").values_list("event", "before", "after")
    for event_id, before, after in moves:
        taken = before - after if any(event_id == event.pk for event in blow) else 0
        points = min(points + taken, row.maximum - after)
    if points <= 0:
        return world, []
    counter = next(one for one in world[character.key].counters if one.name == health)
    world, line = shift(world, character.key, counter, points)
    return world, [line]


def _harm_without_blow(
    adapter: SystemAdapter[Any], character: Character, played: engine.Character[Any], blow: Sequence[Event]
) -> Any:
    [sheet] = adapter.sheet_model.of([character.pk])
    changes = Change.objects.filter(about=character.pk, model=sheet._meta.label_lower).exclude(field="")
    history = Event.objects.filter(pk__in=changes.values("event"))
    # Start from any earlier blow that was taken back after this one: its wounds were still on the sheet then.
    start = blow[0].pk
    for pk, taken_back in history.filter(partly_undone=True).order_by("-pk").values_list("pk", "voided_by"):
        start = min(start, pk) if taken_back and taken_back > start else start
    changes = changes.filter(event__gte=start)
    # An edit with a card is one that took wounds back.
    undoing = Q(kind=Event.Kind.VOID) | Q(kind=Event.Kind.EDIT, card__isnull=False)
    void = Q(undone=True) | Q(partly_undone=True) | undoing
    left_out = {*history.filter(void, pk__gte=start).values_list("pk", flat=True), *(event.pk for event in blow)}

    row, written = copy(sheet), defaultdict[int, dict[str, Any]](dict)
    for event_id, column, before, after in changes.order_by("-pk").values_list("event", "field", "before", "after"):
        setattr(row, column, before)
        written[event_id].setdefault(column, after)

    # A blow to a full track changes no column, so the cards that name the character are replayed too.
    own = Q(pk__in=changes.values("event")) | (Q(kind=Event.Kind.TAG, words__contains=character.key) & ~void)
    events = character.campaign.events.alias(words=Cast("card", TextField())).filter(own, pk__gte=start)
    harm, last_left_out = adapter.harm_on(row), max(left_out)
    for event in events.order_by("pk").iterator(100):
        earlier, row = row, copy(row)
        for column, value in written[event.pk].items():
            setattr(row, column, value)
        if event.pk in left_out:
            continue
        if harm != adapter.harm_on(earlier):
            harm = adapter.harm_replayed(played, harm, earlier, row, event.result if event.card else None)
        elif event.pk > last_left_out:  # the wounds have healed
            return adapter.harm_on(sheet)
        else:
            harm = adapter.harm_on(row)
    return harm
