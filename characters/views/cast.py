"""The list of characters."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns import access as campaign_access
from campaigns import pictures
from campaigns.access import Viewer
from campaigns.models import Member
from campaigns.views.decorators import campaign_view
from characters import access
from characters.adapter import adapter_for
from characters.belongings.access import as_seen_by, can_see_stash
from characters.belongings.display import ThingLine, lines_of
from characters.models import Draft, Status
from characters.roster import Person, Roster
from characters.sheets import fates, load_world
from rules.text import fold
from rules.world import World


@dataclass(frozen=True)
class CastRow:
    """A character as this reader may be shown it."""

    person: Person
    name: str
    portrait: str | None
    player: Member | None
    mine: bool
    sent_back: bool
    fate: str


def _group(person: Person, viewer: Viewer) -> str:
    if person.status != Status.ACTIVE:
        return person.status
    if not person.npc:
        return "players"
    met = person.known or person.known_to_id or person.player_id
    return "unknown" if viewer.is_gm and not met else "npcs"


def _things_to_approve(world: World[Any]) -> list[tuple[Any, ThingLine]]:
    return [(one, line) for one in world.cast for line in lines_of(world, one.things) if line.claims]


@require_safe
@campaign_view
def cast(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    roster = Roster.of(viewer)
    members: dict[int | None, Member] = {m.pk: m for m in viewer.campaign.members.select_related("user")}
    drafts = Draft.objects.filter(character__campaign=viewer.campaign, character__status=Status.DRAFT)
    sent_back = set(drafts.filter(sent_back=True).values_list("character__key", flat=True))
    party = viewer.campaign.characters.filter(npc=False, status=Status.ACTIVE)
    world = as_seen_by(load_world(viewer.campaign, [one for one in party if roster.reads_sheet(one.key)]), roster)
    ended, links = fates(world), list(adapter_for(viewer.campaign).links(roster))
    if can_see_stash(viewer) and (world.stash or any(one.things for one in world.cast)):
        links.append((_("The party's stash"), reverse("posts:stash", args=[viewer.campaign.key])))
    entries = [
        CastRow(
            person,
            name,
            roster.portrait_url(key),
            members.get(person.player_id),
            roster.plays(key),
            key in sent_back,
            ended.get(key, ""),
        )
        for key, person in roster.people.items()
        if (name := roster.name(key))
    ]
    groups: dict[str, list[CastRow]] = {}
    for entry in sorted(entries, key=lambda entry: (not entry.mine, fold(entry.name))):
        groups.setdefault(_group(entry.person, viewer), []).append(entry)
    context = {
        "tab": "characters",
        "groups": groups,
        "links": links,
        "to_approve": _things_to_approve(world) if viewer.is_gm else [],
        "waiting": access.waiting_for_gm(viewer),
        "can_create": campaign_access.can_write(viewer),
        "can_manage": campaign_access.can_manage(viewer),
    }
    return render(request, "characters/list.html", context)


@require_safe
@campaign_view
def portrait(request: HttpRequest, viewer: Viewer, key: str, stem: str) -> FileResponse:
    roster = Roster.of(viewer)
    if not roster.knows(key) or PurePosixPath(file := roster.people[key].portrait).stem != stem:
        raise Http404
    return pictures.serve(file)
