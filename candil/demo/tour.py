"""The demo's tour: a few stops in a sample campaign, most of them in the fight that it ends on.

A sample's [tour] has the `draft` that awaits the player, some words of a `secret` passage that is for her, and an
`outsider`: the account of a player who cannot read it.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import get_language, gettext, gettext_lazy

from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.ledger import voiding
from campaigns.ledger.models import Event
from campaigns.models import Member
from candil.demo import samples
from candil.demo.visitors import GM, PLAYER
from posts import access
from posts.actions.drafts import change_draft
from posts.actions.void import void_event
from posts.models import Card, Passage, Scene, Voice
from posts.reading.paging import url_of

SAMPLE_IN = {"es": "wod", "en": "d20"}
OUTSIDER = "outsider"


@dataclass(frozen=True)
class Stop:
    """Where the visitor stands. Whatever they have renamed or deleted since the demo started is a 404."""

    viewer: Viewer
    scene: Scene
    script: dict[str, str]

    @classmethod
    def of(cls, who: str) -> "Stop":
        sample = samples.read(SAMPLE_IN[get_language()[:2]])
        scenes = Scene.objects.filter(campaign__name=sample["name"], title=sample["scene"][-1]["title"])
        # The first, because the visitor may have imported a copy.
        scene = get_object_or_404(scenes.order_by("pk")[:1])
        name = sample["tour"][OUTSIDER] if who == OUTSIDER else who
        seat = get_object_or_404(Member, campaign=scene.campaign, user__username=name)
        return cls(Viewer.of(seat), scene, sample["tour"])

    def composer(self) -> str:
        Stop.of(GM).take_back_moves()
        text = self.script["draft"]
        change_draft(self.viewer, self.scene, lambda draft: draft if draft.text.strip() else replace(draft, text=text))
        return self.last_post()

    def take_back_moves(self) -> None:
        """Void what the player has done since the others wrote, so that a second tour finds her action unspent."""
        others = access.posts(self.viewer, self.scene).exclude(author__user__username=PLAYER).exclude(voice=Voice.NONE)
        since = others.latest("sequence").sequence
        for card in self._players_cards().filter(event__sequence__gt=since).reverse():
            if card.event.changes.exists():
                later = [event.key for event in voiding.dependents(card.event)]
                with suppress(TableError):
                    void_event(self.viewer, card.event, gettext("The tour starts again."), with_later=later)

    def _players_cards(self) -> QuerySet[Card]:
        cards = access.cards(self.viewer, self.scene).filter(event__kind=Event.Kind.TAG, event__undone=False)
        return cards.filter(post__author__user__username=PLAYER).order_by("event")

    def last_post(self) -> str:
        return url_of(self.viewer, self.scene, access.posts(self.viewer, self.scene).latest("sequence"))

    def secret(self) -> str:
        passages = Passage.objects.filter(post__scene__campaign=self.viewer.campaign)
        post = get_object_or_404(passages.filter(plain__contains=self.script["secret"])[:1]).post
        return url_of(self.viewer, post.scene, post)

    def void(self) -> str:
        if card := self._players_cards().last():
            return reverse("posts:void", args=[self.viewer.campaign.key, card.event.key])
        return self.last_post()

    def screen(self) -> str:
        return reverse("desk:screen", args=[self.viewer.campaign.key])

    def book(self) -> str:
        return reverse("chronicle:read", args=[self.viewer.campaign.key])


@dataclass(frozen=True)
class Step:
    who: str
    url: Callable[[Stop], str]
    title: Any
    text: Any
    opens_map: bool = False
    # The selector of the button that the step asks for, which is brought into sight.
    button: str = ""


STEPS = (
    Step(
        PLAYER,
        Stop.composer,
        gettext_lazy("It is your move."),
        gettext_lazy("Your reply is written. Publish it, and the tag in brackets rolls from your sheet."),
        button="#publish",
    ),
    Step(
        PLAYER,
        Stop.last_post,
        gettext_lazy("Use a power."),
        # Translators: the power is that of the sample campaign in your language.
        gettext_lazy("On the map, tap a foe and choose “Return to sender”. Publish it, and the rules do the rest."),
        opens_map=True,
    ),
    Step(
        PLAYER,
        Stop.secret,
        gettext_lazy("A secret."),
        gettext_lazy("Earlier in the story, the GM wrote the passage with a padlock for you alone."),
    ),
    Step(
        OUTSIDER,
        Stop.secret,
        gettext_lazy("The same post, for another player."),
        gettext_lazy("Nothing shows that the passage is there."),
    ),
    Step(
        GM,
        Stop.void,
        gettext_lazy("The GM can undo anything."),
        gettext_lazy("Void the player’s last move. The sheets go back, and the card is struck out."),
        button="main .btn-danger",
    ),
    Step(
        GM,
        Stop.screen,
        gettext_lazy("Behind the screen."),
        gettext_lazy("The party at a glance, your notes, and posts that are ready for later."),
    ),
    Step(
        GM,
        Stop.book,
        gettext_lazy("It all reads as a book."),
        gettext_lazy("Each player can take a copy home. That was the tour: the rest of the site is yours to try."),
    ),
)
