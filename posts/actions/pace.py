"""The table's arrangements for waiting: its pace, absences and standing orders. None is game state."""

from dataclasses import replace
from datetime import datetime

from django.http import Http404

from campaigns import access as campaign_access
from campaigns.absences import Absence
from campaigns.access import Viewer
from campaigns.ledger.recording import recording
from campaigns.models import Member, Role
from characters import sheets
from characters.models import Status
from characters.roster import Roster
from posts.models import Pace, StandingOrder
from posts.waiting import clocks
from rules.declared import takes_action
from rules.refusals import Refused, refused
from rules.tags.names import Names
from rules.tags.reading import read_tag
from rules.world import Fight, Fighter


def set_pace(viewer: Viewer, hours: int | None) -> None:
    """Set the hours to wait for a move. Every running deadline starts again from now."""
    campaign = viewer.campaign
    with recording(campaign, campaign_access.require_gm(viewer)):
        if hours == Pace.objects.filter(campaign=campaign).values_list("hours", flat=True).first():
            return
        if hours:
            Pace.objects.update_or_create(campaign=campaign, defaults={"hours": hours})
        else:
            Pace.objects.filter(campaign=campaign).delete()
        clocks.reset(campaign, afresh=True)


def possible_borrowers(viewer: Viewer) -> list[Member]:
    return [seat for seat in campaign_access.members(viewer) if seat.role != Role.SPECTATOR and seat != viewer.member]


def go_away(viewer: Viewer, starts: datetime, ends: datetime, borrower: Member | None = None) -> None:
    with recording(viewer.campaign, member := _require_player(viewer)):
        if borrower and borrower not in possible_borrowers(viewer):
            raise Http404
        Absence.objects.update_or_create(member=member, defaults={"starts": starts, "ends": ends, "borrower": borrower})
        clocks.reset(viewer.campaign)


def come_back(viewer: Viewer) -> None:
    with recording(viewer.campaign, member := _require_player(viewer)):
        Absence.objects.filter(member=member).delete()
        clocks.reset(viewer.campaign)


def end_loans(member: Member, **sent: object) -> None:
    """When a member leaves, end their absence. Characters lent to them go back to their standing orders."""
    Absence.objects.filter(member=member).delete()
    if Absence.objects.filter(borrower=member).update(borrower=None):
        clocks.reset(member.campaign)


def set_standing_order(viewer: Viewer, key: str, typed: str) -> None:
    """Store a character's standing order. With a blank one, she passes her turn. Raises Refused."""
    member, roster = _require_player(viewer), Roster.of(viewer)
    if not roster.plays(key) or roster.people[key].status != Status.ACTIVE:
        raise Http404
    if not (tag := " ".join(typed.split()).removeprefix("[").removesuffix("]").strip()):
        StandingOrder.objects.filter(character=roster.people[key].pk).delete()
        return
    _check_order(viewer, key, tag)
    StandingOrder.objects.update_or_create(character_id=roster.people[key].pk, defaults={"by": member, "tag": tag})


def _check_order(viewer: Viewer, key: str, tag: str) -> None:
    """Try the order in a made-up fight with everyone unhurt, since it will run in some future state."""
    if "[" in tag or "]" in tag:
        raise refused("order.one_tag")
    author = Roster.of(viewer).author
    cast = viewer.campaign.characters.filter(status=Status.ACTIVE, key__in=author.knows)
    world = sheets.load_world(viewer.campaign, list(cast))
    world = replace(world.put(*map(world.system.unharmed, world.cast)), fight=Fight((Fighter(key),)))
    command = read_tag(tag, Names(world, author, key))
    if command.actor_id == key and (reason := command.verb.check(world, command)):
        raise Refused(reason)
    if command.actor_id != key or not takes_action(world, command):
        raise refused("order.no_action")


def _require_player(viewer: Viewer) -> Member:
    if not viewer.is_player:
        raise Http404
    return campaign_access.require_member(viewer)
