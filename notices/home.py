"""Novedades: what waits for someone, across all their campaigns. Its queries are the same for one or for fifty."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import Viewer, Visitor
from characters.access import unfinished_by, waiting_for_gms
from chronicle.pages import unread as pages
from posts import unread
from posts.models import Scene
from posts.views.unread import bounds_in
from posts.waiting import Wait, waits_for_seats

MOST_UNREAD = 30


@dataclass(frozen=True)
class Move:
    """All that one scene awaits from this reader, oldest first."""

    scene: Scene
    waits: list[Wait]

    @property
    def since(self) -> datetime:
        return self.waits[0].since

    @property
    def deadline(self) -> datetime | None:
        return min((wait.deadline for wait in self.waits if wait.deadline), default=None)


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    # For someone who opened an invitation and then wandered off while signing up.
    invitation = access.invitation_in(request.session)
    if invitation and access.seat_at(invitation.campaign, request.user):
        invitation = None
    context = {
        "invitation": invitation,
        "deleted": access.restorable_campaigns(request.user),
    }
    return render(request, "notices/home.html", context | _news(_viewers(request.user)))


@require_POST
@login_required
def mark_all_read(request: HttpRequest) -> HttpResponse:
    viewers, bounds = _viewers(request.user), bounds_in(request)
    unread.mark_read_up_to(viewers, bounds)
    pages.mark_read(viewers, bounds)
    return redirect("campaigns:home")


def _viewers(user: Visitor) -> list[Viewer]:
    seats = access.seats_of(user).select_related("campaign__custom_game")
    return [Viewer(seat.campaign, seat, user) for seat in seats]


def _news(viewers: Sequence[Viewer]) -> dict[str, Any]:
    if not viewers:
        return {}
    seats = [viewer.member for viewer in viewers if viewer.member]
    moves: dict[int, Move] = {}
    for waits in waits_for_seats(seats).values():
        for wait in waits:
            moves.setdefault(wait.scene.pk, Move(wait.scene, [])).waits.append(wait)
    every_scene = unread.unread_scenes(viewers)
    unread_pages = pages.unread_pages(viewers)
    scenes = [one for one in every_scene if not _closed_before_joining(one)]
    others = [one for one in scenes if one.scene.pk not in moves]
    waiting = waiting_for_gms(viewers)
    return {
        "seats": seats,
        "moves": sorted(moves.values(), key=lambda move: move.since),
        "paused": [viewer.campaign for viewer in viewers if viewer.is_gm and viewer.campaign.paused_at],
        "approvals": [(seat.campaign, waiting[seat.campaign_id]) for seat in seats if waiting.get(seat.campaign_id)],
        "unfinished": list(unfinished_by(seats)),
        "unread": others[:MOST_UNREAD],
        "more_unread": len(others[MOST_UNREAD:]),
        "unread_pages": unread_pages,
        "read_up_to": " ".join([one.bound for one in every_scene] + [mark.key for mark in unread_pages]),
        "unread_scenes": {one.scene.pk for one in scenes},
        "unread_campaigns": {one.scene.campaign_id for one in scenes} | {one.page.campaign_id for one in unread_pages},
    }


def _closed_before_joining(one: unread.Unread) -> bool:
    """Two years of closed scenes are no news to a new player. The list of scenes still marks them."""
    return one.scene.closed and one.viewer.member is not None and one.last_at < one.viewer.member.joined_at
