"""What the players have yet to find out, and what is waiting for an answer."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Prefetch, Q
from django.urls import reverse

from campaigns.access import Viewer
from campaigns.ledger import stored
from campaigns.ledger.models import Event
from characters.models import Character, Status
from characters.roster import Roster
from core.text import truncated
from posts import access
from posts.actions.handouts import possible_receivers
from posts.cards.display import display_of
from posts.models import Card, Passage, Post
from posts.wording import Wording, as_text
from posts.wording.readers import readers_line

SECRETS_A_PAGE = 10
MOST_REQUESTS = 30
EXCERPT_LENGTH = 140


@dataclass(frozen=True)
class SecretPost:
    post: Post
    # Each secret's first words, and who reads it.
    parts: list[tuple[str, str]]


@dataclass(frozen=True)
class Request:
    title: str
    # Empty if it is for the GM.
    name: str
    since: datetime
    url: str


def secret_posts(viewer: Viewer, before: str = "") -> tuple[list[SecretPost], str]:
    """A page of the posts that keep something from some of the party, latest first, and the key that asks for more."""
    roster, party = Roster.of(viewer), possible_receivers(viewer).keys()
    kept = [pk for pk, readers in roster.audiences.items() if not party or not party <= readers.characters]
    posts = Post.objects.filter(scene__campaign=viewer.campaign)
    passages = Passage.objects.filter(audience__in=kept, has_content=True)
    rolls = Q(event__audience__in=kept) | Q(event__audience__isnull=False, event__blind=True)
    cards = Card.objects.filter(rolls, event__kind=Event.Kind.TAG, event__voided_by=None, quoted=False)
    with_passage = Q(pk__in=passages.filter(post__scene__campaign=viewer.campaign).values("post"))
    with_card = Q(pk__in=cards.filter(event__campaign=viewer.campaign).values("post"))
    found = posts.filter(Q(audience__in=kept) | with_passage | with_card, deleted=False)
    if before and (last := posts.filter(key=before).first()):
        found = found.filter(pk__lt=last.pk)
    parts = (Prefetch("passages", passages), Prefetch("cards", cards.select_related("event")))
    page = list(
        found.select_related("scene")
        .defer("text", "html")
        .prefetch_related(*parts)
        .order_by("-pk")[: SECRETS_A_PAGE + 1]
    )
    wording = Wording(roster)

    def secret(post: Post) -> SecretPost:
        said: list[tuple[str, int | None]] = [(post.plain, post.audience_id)] if post.audience_id in kept else []
        said += [(one.plain, one.audience_id) for one in post.passages.all()]
        said += [(_title(card.event, wording), card.event.audience_id) for card in post.cards.all()]
        shown = [(truncated(text, EXCERPT_LENGTH), readers_line(roster, to)) for text, to in said if text]
        return SecretPost(post, shown[:SECRETS_A_PAGE])

    more = page[SECRETS_A_PAGE - 1].key if len(page) > SECRETS_A_PAGE else ""
    return list(map(secret, page[:SECRETS_A_PAGE])), more


def _title(event: Event, wording: Wording) -> str:
    display = display_of(event.result, wording)
    return " · ".join(filter(None, [as_text(display.title), display.label]))


def unmet_characters(viewer: Viewer) -> list[Character]:
    """Those whom not everyone has met, and those who go by an alias."""
    hidden = Q(npc=True, known=False, player=None) | ~Q(alias="")
    return list(
        viewer.campaign.characters.filter(hidden, status=Status.ACTIVE).only("campaign", "key", "name", "alias")
    )


def open_requests(viewer: Viewer) -> list[Request]:
    """The rolls that have been asked for in open scenes, and what waits for the GM's word, oldest first."""
    campaign, wording = viewer.campaign, Wording(Roster.of(viewer))
    offers = access.valid_offers().filter(open=True, event__campaign=campaign, event__voided_by=None)
    here = Q(event__cards__quoted=False, event__cards__post__scene__closed=False)
    rows = offers.filter(here | Q(event__kind=Event.Kind.EDIT)).order_by("-pk")
    columns = ("heading", "to__name", "event__created_at", "event__key", "event__cards__post__scene__key")
    return [
        Request(
            wording.note(stored.load(heading)),
            name or "",
            since,
            reverse("posts:card", args=[campaign.key, scene, event]) if scene else "",
        )
        for heading, name, since, event, scene in list(rows.values_list(*columns)[:MOST_REQUESTS])[::-1]
    ]
