"""A round's summary. It is stored whole, each line with its audience, and every reader is shown their own part."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Q

from campaigns.audiences import readers_of
from campaigns.ledger import stored
from campaigns.ledger.models import Event
from campaigns.ledger.recording import Recording
from posts.models import Fight, Scene
from posts.reading.witnesses import arrivals, who_saw
from rules.common.permission_requests import PERMISSION_REQUEST
from rules.effects.powers import EACH_TARGET
from rules.play import Step
from rules.results import ASIDE, DECLARATION, Recap, Result, note
from rules.system import System

# Cards of these verbs only lead up to an action, so a summary leaves them out.
_LEFT_OUT = frozenset({ASIDE, DECLARATION, PERMISSION_REQUEST, "request", "fight"})


def with_summary(record: Recording, scene: Scene, step: Step) -> Result:
    """The step's result, which tells the round's story if it ends one. Asked before the step is stored."""
    before, after = step.before.fight, step.after.fight
    if not before or (after and after.round == before.round):
        return step.result
    return replace(step.result, summary=tuple(_recaps(record, scene, System.of(step.before).notice.key)))


def _recaps(record: Recording, scene: Scene, noticing: str) -> Iterator[Recap]:
    opened_by = Fight.objects.values_list("opened_by", flat=True).get(scene=scene)
    # The events of the post being published have no card yet, so they are found by their sequence.
    here = Q(sequence=record.sequence) | Q(cards__post__scene=scene, cards__quoted=False)
    events = record.campaign.events.filter(here, pk__gt=opened_by or 0, kind=Event.Kind.TAG, voided_by=None)
    joined = arrivals(scene)
    played = [(event, event.result) for event in events.select_related("audience").order_by("pk")]
    # A roll is shown as replaced only if its revision has the same audience, or that would give away a secret.
    replaced = {(result.revises, event.audience_id) for event, result in played}
    for event, result in played:
        if result.verb in _LEFT_OUT or result.verb == noticing:
            continue
        recap = _recap(event, result, joined)
        if (event.key, event.audience_id) in replaced and len(result.rolls) == 1:
            recap = replace(recap, gist=(note("summary.replaced"),), outcome=None)
        yield recap


def summaries_without(scene: Scene, voided: list[Event]) -> Iterator[tuple[Event, list[Event]]]:
    """Each round-ending event whose summary lists voided events, marked so but unsaved, with those events."""
    later = scene.campaign.events.filter(cards__post__scene=scene, cards__quoted=False, pk__gt=voided[0].pk)
    waiting, joined, ids = deque(voided), arrivals(scene), {event.pk for event in voided}
    for ending in later.filter(card__has_key="summary", undone=False).order_by("pk").iterator(20):
        in_round = []
        while waiting and waiting[0].pk < ending.pk:
            in_round.append(waiting.popleft())
        if in_round and ending.pk not in ids:
            ending.card = stored.dump_result(_marked(ending.result, in_round, joined))
            yield ending, in_round
        if not waiting:
            return


def _marked(result: Result, voided: list[Event], joined: dict[str, int]) -> Result:
    lines = list(result.summary)
    for event in voided:
        # A line stored without its event's key is known by what it says.
        keyless = None if event.voided_by_id else replace(_recap(event, event.result, joined), event="")
        for at in [at for at, line in enumerate(lines) if line.event == event.key or line == keyless][:1]:
            lines[at] = replace(lines[at], event=event.key, voided=True)
    return replace(result, summary=tuple(lines))


def _recap(event: Event, result: Result, joined: dict[str, int]) -> Recap:
    gist = (note("summary.no_effect"),) if result.no_effect else result.gist
    # A power that is rolled for each target has no one outcome.
    several = any(roll.purpose == EACH_TARGET for roll in result.rolls)
    outcome = result.figures.outcome if result.actor and result.rolls and not several else None
    recap = Recap(result.title, gist, outcome, result.label, event.blind, event=event.key)
    if readers := who_saw(readers_of(event.audience), joined, event.sequence):
        return replace(recap, characters=tuple(sorted(readers.characters)), members=tuple(sorted(readers.members)))
    return recap
