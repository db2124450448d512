"""Taking up a proposed tag: a requested roll, or something offered to the GM."""

from dataclasses import replace
from typing import Any

from django.http import Http404

from campaigns.access import Viewer
from campaigns.audiences import readers_of
from campaigns.ids import new_key
from campaigns.ledger.models import Event
from characters.models import Offer
from characters.roster import Roster
from posts import access, worlds
from posts.actions.steps import save_step
from posts.actions.storing import post_lone_cards
from posts.actions.transaction import scene_transaction
from posts.models import Post, Scene
from posts.worlds.looks import as_last_seen_by
from posts.writing.draft import PostRefused
from rules.common.requests import read_answer
from rules.dice import Dice
from rules.lurking import named_in
from rules.play import check, play
from rules.refusals import Refusal, Refused, refusal
from rules.results import Ref
from rules.tags.verbs import Command
from rules.world import World


def asked_of(viewer: Viewer, offer: Offer) -> str | None:
    return Roster.of(viewer).by_pk[offer.to_id].key if offer.to_id else None


def world_of(viewer: Viewer, scene: Scene, offer: Offer) -> World[Any]:
    """The world in which to answer an offer. It includes the characters named, even if they have left the cast."""
    asked = asked_of(viewer, offer)
    named = [key for key in Roster.of(viewer).people if f"#{key}" in offer.tag or key == asked]
    return worlds.load_world(viewer, scene, joining=named)


def plan_answer(viewer: Viewer, scene: Scene, offer: Offer, extras: str = "") -> tuple[World[Any], Command]:
    """Raises PostRefused."""
    roster, asked = Roster.of(viewer), asked_of(viewer, offer)
    if asked and roster.people[asked].seized and not viewer.is_gm:
        raise PostRefused([refusal("actor.seized", who=Ref(asked))])
    world = world_of(viewer, scene, offer)
    try:
        command = read_answer(world, roster.gm_author, offer.tag, asked, extras)
    except Refused as error:
        # The tag was parsed with the names that the GM knows, and its refusal could quote one to a player.
        vague = refusal("request.extras" if extras.strip() else "offer.stale")
        raise PostRefused([error.refusal if viewer.is_gm else vague]) from None
    if reason := check(as_last_seen_by(world, roster, named_in(command)), command):
        raise PostRefused([reason])
    return world, replace(command, key=new_key(), in_secret=offer.event.audience_id is not None)


def take_offer(
    viewer: Viewer, scene: Scene, offer: Offer, extras: str = "", *, dice: Dice, automatic: bool = False
) -> Post:
    """Roll an offered tag, as a lone card for those who saw the offer. Raises PostRefused."""
    with scene_transaction(viewer, scene) as record:
        offer.refresh_from_db()
        if not access.can_take(viewer, scene, offer):
            raise Http404
        if offer.answer_id and (card := access.cards(viewer, scene).filter(event=offer.answer_id).first()):
            return card.post  # a double click
        if not offer.open:
            raise PostRefused([refusal("offer.closed")])
        world, command = plan_answer(viewer, scene, offer, extras)
        [step] = play(world, [replace(command, automatic=automatic)], dice)
        text = ", ".join(filter(None, [offer.tag, extras]))
        place = readers_of(offer.event.audience)
        event = save_step(record, viewer, scene, step, text=text, place=place, answering=offer)
        return post_lone_cards(record, scene, [event])


def roll_for_the_rest(viewer: Viewer, scene: Scene, request: Event, *, dice: Dice) -> list[Refusal]:
    """Roll for everyone who has not answered. If a character cannot roll, her refusal is returned instead."""
    if not viewer.is_gm or not access.can_post(viewer, scene):
        raise Http404
    reasons: list[Refusal] = []
    for offer in access.offers(viewer, scene).filter(event=request, open=True, to__isnull=False):
        try:
            take_offer(viewer, scene, offer, dice=dice)
        except PostRefused as refused:
            reasons += refused.mistakes
    return reasons


def dismiss_offer(viewer: Viewer, scene: Scene, offer: Offer) -> None:
    with scene_transaction(viewer, scene) as record:
        if not viewer.is_gm or not access.can_take(viewer, scene, offer):
            raise Http404
        with record.event(Event.Kind.EDIT, points_at=offer.event):
            offer.refresh_from_db()
            offer.open = False
            offer.save()
