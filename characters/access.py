"""Who may read and change a character."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import Http404
from django.urls import reverse

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.models import Member
from characters.models import Character, ExperienceRequest, PlayerNotes, Status
from characters.roster import Roster


def character_or_404(viewer: Viewer, key: str) -> Character:
    """A character that this reader knows of. Ask the roster before showing its name or its sheet."""
    if not Roster.of(viewer).knows(key):
        raise Http404
    return viewer.campaign.characters.get(key=key)


def sheet_or_404(viewer: Viewer, key: str) -> Character:
    if not Roster.of(viewer).reads_sheet(key):
        raise Http404
    return character_or_404(viewer, key)


def can_speak_as(viewer: Viewer, key: str) -> bool:
    roster = Roster.of(viewer)
    if not campaign_access.can_write(viewer) or not roster.knows(key) or roster.people[key].status != Status.ACTIVE:
        return False
    # A player may still write as a character that the rules have taken from them. The engine refuses its tags.
    own = viewer.member is not None and roster.people[key].player_id == viewer.member.pk
    return viewer.is_gm or own or key in roster.borrowed


def admin_url(viewer: Viewer, character: Character) -> str | None:
    """Where the GM edits the whole sheet."""
    if not campaign_access.can_manage(viewer) or character.campaign_id != viewer.campaign.pk:
        return None
    return reverse("admin:characters_character_change", args=[character.pk])


def _is_player_or_gm(viewer: Viewer, character: Character) -> bool:
    """Others may be allowed to read the sheet, but not to change it or see its requests."""
    return character.campaign_id == viewer.campaign.pk and (viewer.is_gm or Roster.of(viewer).plays(character.key))


def can_describe(viewer: Viewer, character: Character) -> bool:
    """Write its texts, change its portrait, and fill in the guide while it is a draft."""
    return campaign_access.can_write(viewer) and _is_player_or_gm(viewer, character)


def describable_or_404(viewer: Viewer, key: str) -> Character:
    character = character_or_404(viewer, key)
    if not can_describe(viewer, character):
        raise Http404
    return character


def can_spend(viewer: Viewer, character: Character) -> bool:
    playing = character.status == Status.ACTIVE and Roster.of(viewer).plays(character.key)
    return playing and can_describe(viewer, character)


def texts(viewer: Viewer, character: Character) -> dict[str, str]:
    """The free texts that this reader may see, by name."""
    roster, found = Roster.of(viewer), {}
    if roster.knows(character.key):
        found["description"] = character.description
    if roster.reads_sheet(character.key):
        found |= {"background": character.background, "gear": character.gear}
    if roster.plays(character.key):
        own = character.player_notes.filter(by=viewer.member).first()
        found["notes"] = own.text if own else ""
    # Not `reads_all`: the GM's notes stay private even when the campaign's secrets are opened.
    if viewer.is_gm:
        found["gm_notes"] = character.gm_notes
    return found


def player_notes(viewer: Viewer, character: Character) -> QuerySet[PlayerNotes]:
    """A player reads their own, even of a character that is no longer theirs. The GM reads everyone's."""
    notes = character.player_notes.exclude(text="").select_related("by__user")
    if viewer.role is None:
        return notes.none()
    return notes if viewer.is_gm else notes.filter(by=viewer.member)


def experience_requests(viewer: Viewer, character: Character) -> QuerySet[ExperienceRequest]:
    requests = character.experience_requests.select_related("event")
    return requests if _is_player_or_gm(viewer, character) else requests.none()


@dataclass(frozen=True)
class Waiting:
    characters: list[Character]
    requests: list[ExperienceRequest]

    def __len__(self) -> int:
        return len(self.characters) + len(self.requests)


def waiting_for_gm(viewer: Viewer) -> Waiting:
    """Characters and requests to spend experience that need an answer. Empty for anyone but the GM."""
    return waiting_for_gms([viewer]).get(viewer.campaign.pk, Waiting([], []))


def unfinished_by(seats: Iterable[Member]) -> QuerySet[Character]:
    """The drafts that wait for these players: those `sent_back`, and any of a player who has nobody else to play."""
    others = Character.objects.filter(player=OuterRef("player"), status__in=(Status.SUBMITTED, Status.ACTIVE))
    drafts = Character.objects.filter(player__in=seats, status=Status.DRAFT).annotate(sent_back=F("draft__sent_back"))
    return drafts.filter(Q(sent_back=True) | ~Exists(others)).select_related("campaign").order_by("pk")


def waiting_for_gms(viewers: Iterable[Viewer]) -> dict[int, Waiting]:
    """By campaign id, for each campaign that one of these viewers runs. It always takes two queries."""
    found = {viewer.campaign.pk: Waiting([], []) for viewer in viewers if viewer.is_gm}
    if not found:
        return found
    submitted = Character.objects.filter(campaign__in=found, status=Status.SUBMITTED)
    for character in submitted.select_related("player__user").order_by("pk"):
        found[character.campaign_id].characters.append(character)
    requests = ExperienceRequest.objects.filter(character__campaign__in=found, state=ExperienceRequest.State.WAITING)
    for request in requests.select_related("character"):
        found[request.character.campaign_id].requests.append(request)
    return found
