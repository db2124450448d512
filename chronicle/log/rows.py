"""The log's rows: cards, newest first, by keyset."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import Viewer
from campaigns.ledger.models import Event, Roll
from characters.belongings.access import known_beings
from characters.roster import Roster
from chronicle import access
from posts.cards.revisions import Revision, of_cards
from posts.models import Card, Scene
from posts.wording import Wording
from rules.results import GM
from rules.systems import SYSTEMS
from rules.tags.verbs import Verb
from rules.words import Words

DICE, VOIDED = "with-dice", "voided"


class Filters(forms.Form):
    character = forms.ChoiceField(label=_("Character"), required=False)
    kind = forms.ChoiceField(label=_("Kind"), required=False)

    def __init__(self, data: Any, viewer: Viewer) -> None:
        super().__init__(data)
        everyone = [("", gettext("Every character")), *access.characters(viewer)]
        broad = [("", gettext("Everything")), (DICE, gettext("With dice")), (VOIDED, gettext("Voided ones"))]
        beings = known_beings(viewer)
        offered = (verb.words for verb in _verbs(viewer) if verb.is_offered(beings))
        tags = sorted({(words.en, words.of(get_language())) for words in offered}, key=lambda tag: tag[1])
        self.fields["character"].choices = everyone  # type: ignore[attr-defined]
        self.fields["kind"].choices = [*broad, (gettext("By tag"), tags)]  # type: ignore[attr-defined]


def kinds(viewer: Viewer) -> dict[str, Words]:
    """Each verb's word, by its key. Some verbs share one."""
    return {verb.key: verb.words for verb in _verbs(viewer)}


def _verbs(viewer: Viewer) -> tuple[Verb, ...]:
    system = SYSTEMS[viewer.campaign.system]
    return (*system.verbs, system.notice)


def visible_rolls(viewer: Viewer) -> QuerySet[Roll]:
    """The rolls whose dice this reader may see, provided that they see the card."""
    roster = Roster.of(viewer)
    rolls = Roll.objects.filter(roller__in=["", *[GM] * roster.reads_all, *filter(roster.knows, roster.people)])
    return rolls if roster.reads_all else rolls.filter(event__blind=False)


def filtered_cards(viewer: Viewer, character: str = "", kind: str = "") -> QuerySet[Card]:
    """The cards that match the log's filters. No filter tests anything that is hidden from this reader."""
    cards, rolls = access.cards(viewer), visible_rolls(viewer).filter(event=OuterRef("event"))
    if character:
        cards = cards.filter(Q(event__card__actor=character) | Exists(rolls.filter(roller=character)))
    if kind == DICE:
        cards = cards.filter(Q(event__blind=True) | Exists(rolls))
    elif kind == VOIDED:
        cards = cards.filter(event__voided_by__isnull=False)
    elif kind:
        cards = cards.filter(event__card__verb__in=[key for key, words in kinds(viewer).items() if words.en == kind])
    return cards.order_by("-event_id")


@dataclass(frozen=True)
class LogRow:
    event: Event
    scene: Scene
    revisions: Sequence[Revision] = ()

    @property
    def replaced(self) -> bool:
        return any(one.whole for one in self.revisions)


def log_rows(viewer: Viewer, cards: QuerySet[Card], limit: int) -> list[LogRow]:
    scenes = {scene.pk: scene for scene in access.scenes(viewer)}
    places = dict(cards.values_list("event", "post__scene")[:limit])
    events = Event.objects.select_related("voided_by").in_bulk(list(places))
    revised = of_cards(events.values(), Wording(Roster.of(viewer)))
    return [LogRow(events[pk], scenes[scene], revised.get(pk, ())) for pk, scene in places.items()]


def all_rows(viewer: Viewer, cards: QuerySet[Card], batch: int = 500) -> Iterator[LogRow]:
    """Every row, read in batches so that a slow download holds neither memory nor a transaction."""
    found = log_rows(viewer, cards, batch)
    while found:
        yield from found
        found = log_rows(viewer, cards.filter(event__lt=found[-1].event.pk), batch)
