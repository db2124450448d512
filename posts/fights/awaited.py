"""Whom a scene is waiting for, as one reader may know it."""

from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import F
from django_stubs_ext import StrOrPromise

from campaigns.access import Viewer
from campaigns.models import Role
from characters.roster import Roster
from posts import access
from posts.fights.rows import TrackerRow, Turn
from posts.models import Scene
from posts.models.waiting import Reason
from posts.waiting import waits_for


@dataclass(frozen=True)
class Waiting:
    # None and "" for the GM.
    key: str | None
    name: str
    reason: Reason
    mine: bool
    secret: bool = False
    since: datetime | None = None
    deadline: datetime | None = None
    in_a_fight: bool = False
    # The key of the card that asks.
    card: str = ""

    @property
    def why(self) -> StrOrPromise:
        return self.reason.worded(for_gm=self.key is None, in_a_fight=self.in_a_fight)


def waiting_in(roster: Roster, scene: Scene, fighters: list[TrackerRow]) -> list[Waiting]:
    viewer, rows = (
        roster.viewer,
        scene.awaited.filter(roster.readable_filter("audience")).annotate(card=F("offer__event__key")),
    )
    if since := access.reads_from(viewer, scene):
        rows = rows.exclude(offer__event__sequence__lt=since).exclude(post__sequence__lt=since)
    rows = rows if viewer.is_gm else rows.exclude(character=None)
    awaited = [roster.by_pk[row.character_id] for row in rows if row.character_id]
    concerned = viewer.member and any(viewer.member.pk in (one.player_id, one.borrower_id) for one in awaited)
    own = {wait.id for wait in waits_for(viewer)} if rows and (concerned or viewer.is_gm) else set()
    found: dict[tuple[str | None, str], Waiting] = {}
    for row in rows:
        key = roster.by_pk[row.character_id].key if row.character_id else None
        name, mine = (key and roster.name(key)) or "", row.pk in own
        deadline = row.deadline if key and not viewer.campaign.paused_at else None
        wait = Waiting(key, name, Reason(row.reason), mine, bool(row.audience_id), row.since, deadline, bool(fighters))
        found.setdefault((key, row.reason), replace(wait, card=row.card or ""))
    people = [key for key, _reason in found]
    waits = sorted(found.values(), key=lambda wait: (wait.key is None, people.index(wait.key)))
    if not viewer.is_gm and not scene.closed and (reason := _why_the_gm(viewer, scene, fighters, waits)):
        waits.append(Waiting(None, "", reason, mine=False, in_a_fight=bool(fighters)))
    return waits


def _why_the_gm(viewer: Viewer, scene: Scene, fighters: list[TrackerRow], waits: list[Waiting]) -> Reason | None:
    """Why a player sees the GM as awaited. It is deduced from what they see, since the real waits depend on secrets."""
    if any(entry.turn is Turn.UP and not entry.played for entry in fighters):
        return Reason.TURN
    if fighters:
        return None if any(wait.reason is Reason.TURN for wait in waits) else Reason.MOVED
    if waits:
        return None
    role = access.posts(viewer, scene).filter(deleted=False).values_list("author__role", flat=True).last()
    return Reason.MOVED if role and role != Role.GM else None
