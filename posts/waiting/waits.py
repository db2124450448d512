from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone
from django_stubs_ext import StrOrPromise

from campaigns.absences import Absence
from campaigns.access import Viewer
from campaigns.audiences import Readers
from campaigns.models import Member, Role
from characters.models import Character
from posts.models import Awaited, Scene
from posts.models.waiting import Reason


@dataclass(frozen=True)
class Wait:
    # The id of the `Awaited` row. It is never shown.
    id: int
    # With its campaign loaded.
    scene: Scene
    # The character's key and name: None and "" for the GM.
    character: str | None
    name: str
    reason: Reason
    since: datetime
    deadline: datetime | None
    why: StrOrPromise = ""

    @classmethod
    def of(cls, row: Awaited, member: Member) -> "Wait":
        her = row.character
        behind = her and (member.role == Role.GM or her.player_id == member.pk)
        name = "" if her is None else her.name if behind else her.alias or her.name
        reason = Reason(row.reason)
        why = reason.worded(for_gm=her is None, in_a_fight=bool(row.round))
        return cls(row.pk, row.scene, her.key if her else None, name, reason, row.since, row.deadline, why)


def rows() -> QuerySet[Awaited]:
    """`Awaited` rows, with everything loaded that `is_responsible` and `Wait.of` read."""
    texts = [f"character__{name}" for name in ("description", "background", "gear", "gm_notes")]
    related = ("scene__campaign", "scene__audience", "audience", "character__player__absence")
    return Awaited.objects.select_related(*related).defer(*texts)


def absence_of(character: Character | None) -> Absence | None:
    return getattr(character.player, "absence", None) if character and character.player else None


def is_responsible(row: Awaited, member: Member, now: datetime) -> bool:
    """Whether this member has to make the move. A borrower makes a lent character's moves, except for secret ones."""
    if member.removed_at or member.campaign_id != row.scene.campaign_id:
        return False
    if (her := row.character) is None:
        return member.role == Role.GM
    absence = absence_of(her)
    borrower = absence.borrower_id if absence and absence.covers(now) else None
    if member.role == Role.GM:
        return member.pk in (borrower, her.player_id)
    audiences = [audience.readers for audience in (row.scene.audience, row.audience) if audience]
    if member.pk == borrower:
        return not audiences
    me = Readers(frozenset({her.key}), frozenset({member.key}))
    hers = member.pk == her.player_id and all(readers.overlaps(me) for readers in audiences)
    return hers and (borrower is None or bool(audiences))


def waits_for_seats(members: Iterable[Member]) -> dict[int, list[Wait]]:
    """Each member's waits, oldest first, by member id. One query, however many members."""
    seats, now = list(members), timezone.now()
    found: dict[int, list[Wait]] = {member.pk: [] for member in seats}
    by_campaign: dict[int, list[Member]] = {}
    for member in seats:
        by_campaign.setdefault(member.campaign_id, []).append(member)
    directed = [member.campaign_id for member in seats if member.role == Role.GM]
    theirs = Q(character__player__in=found) | Q(character__player__absence__borrower__in=found)
    for row in rows().filter(theirs | Q(character=None, scene__campaign__in=directed), scene__campaign__in=by_campaign):
        for member in by_campaign[row.scene.campaign_id]:
            if is_responsible(row, member, now):
                found[member.pk].append(Wait.of(row, member))
    return found


def waits_for(viewer: Viewer) -> list[Wait]:
    return waits_for_seats([viewer.member])[viewer.member.pk] if viewer.member else []
