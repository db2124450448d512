"""The foot of a card, which changes after it is drawn: who has answered, what replaced it, what it offers."""

from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import pgettext

from campaigns.ledger import stored
from campaigns.ledger.models import Event
from characters.models import Offer
from posts import access
from posts.cards import revisions
from posts.cards.aftermaths import aftermaths_of
from posts.cards.display import which_roll
from posts.cards.reactions import Reactions
from posts.models import Scene
from posts.wording import Wording
from rules.common.permission_requests import PERMISSION_REQUEST


class LiveParts:
    """The changing parts of a page's cards for one reader, loaded in a few queries at most."""

    def __init__(self, wording: Wording, scene: Scene, events: Sequence[Event]) -> None:
        self.wording, self.roster, self.viewer, self.scene = wording, wording.roster, wording.roster.viewer, scene
        standing = [event for event in events if event.card is not None and not event.voided_by_id]
        self.revisable = {event.key for event in revisions.revisable(standing, wording)}
        self.offers: dict[int, list[Offer]] = {event.pk: [] for event in standing}
        if offering := [event.pk for event in standing if event.card and event.card.get("offers")]:
            for offer in access.valid_offers().filter(event__in=offering):
                self.offers[offer.event_id].append(offer)
        self.revisions = revisions.of_cards(standing, wording)
        self.aftermaths = aftermaths_of(standing, wording, scene)

    def html(self, event: Event, reactions: Reactions | None = None) -> SafeString:
        offers = self._offers(event)
        if not offers and event.key not in self.revisable and event.pk not in self.aftermaths:
            return SafeString()
        waiting = [offer for offer in offers if offer["open"] and offer["mine"] and not offer["for_gm"]]
        context = {
            "event": event.key,
            "revisable": event.key in self.revisable and access.can_post(self.viewer, self.scene),
            "revisions": self.revisions.get(event.pk, []),
            "offers": offers,
            "aftermaths": self.aftermaths.get(event.pk, []),
            "rest": self.viewer.is_gm and len(offers) > 1 and bool(waiting),
            "reactions": self._reactions(event, reactions or {}),
            "is_gm": self.viewer.is_gm,
            "campaign": self.viewer.campaign.key,
            "scene": self.scene.key,
            "labels": {"roll": pgettext("a button", "Roll")},
        }
        return mark_safe(render_to_string("posts/card_foot.html", context, using="jinja2"))

    def asks_something(self, event: Event) -> bool:
        """Whether its foot has a button that is waiting for this reader."""
        unnamed = any(one.button for one in self.aftermaths.get(event.pk, ()))
        return unnamed or any(offer["open"] and offer["mine"] for offer in self._offers(event))

    def _offers(self, event: Event) -> list[dict[str, Any]]:
        if not self.offers.get(event.pk):
            return []
        roster, viewer, permission_request = (
            self.roster,
            self.viewer,
            bool(event.card and event.card.get("verb") == PERMISSION_REQUEST),
        )
        for_the_gm = viewer.is_gm or (
            permission_request and viewer.member is not None and event.by_id == viewer.member.pk
        )
        return [
            {
                "key": offer.key,
                "title": self.wording.note(stored.load(offer.heading)),
                "for_gm": offer.to_id is None,
                "plea": permission_request,
                "open": offer.open,
                "answered": offer.answer_id is not None,
                "mine": access.can_post(viewer, self.scene) and access.is_asked(viewer, offer),
            }
            for offer in self.offers[event.pk]
            if (roster.knows(roster.by_pk[offer.to_id].key) if offer.to_id else for_the_gm)
        ]

    def _is_a_friend(self, key: str | None) -> bool:
        return not self.viewer.is_gm and key is not None and not self.roster.people[key].npc

    def _reactions(self, event: Event, reactions: Reactions) -> list[dict[str, Any]]:
        """One button for each roll, whose form offers the other reactions. A reaction with no choices gets its own."""
        buttons: dict[tuple[int, bool], dict[str, Any]] = {}
        indexes = {past.index for past, _ in reactions.values()}
        which = {index: which_roll(event.result, index, self.wording) for index in indexes}
        for key, (past, reaction) in reactions.items():
            roller = past.roll.roller
            button = {
                "key": key,
                "title": self.wording.note(reaction.title),
                "own": reaction.actor == roller,
                "who": which[past.index],
                # Hindering a friend is rare, and so is hindering one roll among many.
                "folded": reaction.actor != roller and (len(which) > 1 or self._is_a_friend(roller)),
            }
            buttons.setdefault((past.index, bool(reaction.choices)), button)
        return list(buttons.values())
