"""A round's summary. It is stored whole, each line with its audience, and every reader is shown their own part."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Q

from campaigns.audiences import Readers, readers_of
from campaigns.ledger.models import Event
from campaigns.ledger.recording import Recording
from posts.models import Fight, Scene
from rules.common.pleas import PLEA
from rules.play import Step
from rules.results import ASIDE, DECLARATION, Recap, Result, note

# They only lead up to what happens.
_LEFT_OUT = frozenset({ASIDE, DECLARATION, PLEA, "request", "fight"})


def with_summary(record: Recording, scene: Scene, step: Step) -> Result:
    """The step's result, which tells the round's story if it ends one. Asked before the step is stored."""
    before, after = step.before.fight, step.after.fight
    if not before or (after and after.round == before.round):
        return step.result
    return replace(step.result, summary=tuple(_recaps(record, scene, step.before.system.notice.key)))


def _recaps(record: Recording, scene: Scene, noticing: str) -> Iterator[Recap]:
    opened_by = Fight.objects.values_list("opened_by", flat=True).get(scene=scene)
    # Those of this same post have no card yet.
    here = Q(sequence=record.sequence) | Q(cards__post__scene=scene, cards__quoted=False)
    events = record.campaign.events.filter(here, pk__gt=opened_by or 0, kind=Event.Kind.TAG, voided_by=None)
    joined = dict(scene.cast.values_list("character__key", "since")) if scene.private else {}
    played = list(events.select_related("audience").order_by("pk"))
    # Only where the same readers saw it replaced, or this would tell of a secret.
    replaced = {(event.result.revises, event.audience_id) for event in played}
    for event in played:
        result = event.result
        if result.verb in _LEFT_OUT or result.verb == noticing:
            continue
        gist = (note("summary.no_effect"),) if result.no_effect else result.gist
        outcome = result.figures.outcome if result.actor else None
        if (event.key, event.audience_id) in replaced and len(result.rolls) == 1:
            gist, outcome = (note("summary.replaced"),), None
        recap = Recap(result.title, gist, outcome, result.label, event.blind)
        if readers := _readers(event, joined):
            recap = replace(recap, characters=tuple(sorted(readers.characters)), members=tuple(sorted(readers.members)))
        yield recap


def _readers(event: Event, joined: dict[str, int]) -> Readers | None:
    """Less whoever came into a private scene after it."""
    readers = readers_of(event.audience)
    there = frozenset(key for key, since in joined.items() if since <= event.sequence)
    if len(there) == len(joined):
        return readers
    return Readers(there & readers.characters, readers.members) if readers else Readers(there)
