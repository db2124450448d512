"""The party's key scores, and how long each player has been quiet."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from campaigns import access as campaign_access
from campaigns.absences import Absence
from campaigns.access import Viewer
from campaigns.models import Member, Role
from characters.belongings.display import ConditionChip, chips_of
from characters.models import Character, Status
from characters.roster import Roster
from characters.rulings import rulings_for
from characters.sheets import load_world
from posts.models import Post, Voice
from posts.waiting import Wait, waits_for_seats
from posts.wording import Wording
from rules.words import Name


@dataclass(frozen=True)
class PartyRow:
    character: Character
    condition: list[str]
    chips: list[ConditionChip]
    scores: list[tuple[str, int | str]]


@dataclass(frozen=True)
class Quiet:
    member: Member
    # Their last post in the story, if they have written one.
    since: datetime | None
    absence: Absence | None
    waits: list[Wait]


def party(viewer: Viewer) -> list[PartyRow]:
    characters = list(viewer.campaign.characters.filter(npc=False, status=Status.ACTIVE).order_by("pk"))
    world, wording = load_world(viewer.campaign, characters), Wording(Roster.of(viewer))

    def row(character: Character) -> PartyRow:
        one = world[character.key]
        counters = [(name, f"{its.value}/{its.maximum}") for name, its in wording.adapter.other_counters(one)]
        scores: list[tuple[Name, int | str]] = [
            *counters,
            *rulings_for(viewer.campaign).standing(one),
            *rulings_for(viewer.campaign).key_scores(world, one.id),
        ]
        return PartyRow(
            character,
            [wording.note(note) for note in wording.adapter.condition(one) if wording.shows(note)],
            chips_of(world, one.id),
            [(wording.word(name), value) for name, value in scores],
        )

    return list(map(row, characters))


def quiet(viewer: Viewer) -> list[Quiet]:
    """The players, whoever has been silent longest first. Chat and moves that were made for them do not count."""
    players, now = list(campaign_access.members(viewer).filter(role=Role.PLAYER)), timezone.now()
    waits = waits_for_seats(players)
    away = {one.member_id: one for one in Absence.objects.filter(member__in=players) if one.covers(now)}
    story = Post.objects.filter(scene__out_of_character=False, sequence__gt=0).exclude(voice=Voice.NONE)
    dates = story.order_by("-pk").values_list("created_at", flat=True)
    found = [Quiet(one, dates.filter(author=one).first(), away.get(one.pk), waits[one.pk]) for one in players]
    return sorted(found, key=lambda one: one.since or one.member.joined_at)
