"""Who may see, join and change a cult."""

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns import access as campaign_access
from campaigns.access import Viewer
from characters.hitos.models import Cult, Sheet
from characters.models import Character, Status
from characters.roster import Roster
from rules.hitos import SYSTEM


def require_system(viewer: Viewer) -> None:
    if viewer.campaign.system != SYSTEM.key:
        raise Http404


def _seen_sheets(viewer: Viewer) -> QuerySet[Sheet]:
    """The sheets whose cult this reader may know. A cult gives aspects, and a player character's aspects are public."""
    roster = Roster.of(viewer)
    return Sheet.objects.filter(character__in=[one.pk for key, one in roster.people.items() if roster.sees_scores(key)])


def cults(viewer: Viewer) -> QuerySet[Cult]:
    require_system(viewer)
    if viewer.reads_all:
        return viewer.campaign.cults.all()
    return viewer.campaign.cults.filter(Q(open=True) | Q(pk__in=_seen_sheets(viewer).values("cult")))


def cult_or_404(viewer: Viewer, key: str) -> Cult:
    return get_object_or_404(cults(viewer), key=key)


def members(viewer: Viewer, cult: Cult) -> QuerySet[Character]:
    return Character.objects.filter(hitos_sheet__in=_seen_sheets(viewer).filter(cult=cult)).order_by("npc", "pk")


def can_found(viewer: Viewer) -> bool:
    return campaign_access.can_write(viewer)


def own_characters(viewer: Viewer) -> QuerySet[Character]:
    """The characters that this user may take into a cult or out of it."""
    characters = viewer.campaign.characters.exclude(status=Status.RETIRED).order_by("npc", "pk")
    if not campaign_access.can_write(viewer):
        return characters.none()
    return characters if viewer.is_gm else characters.filter(player=viewer.member, npc=False, seized=False)


def candidates(viewer: Viewer, cult: Cult) -> QuerySet[Character]:
    """A character belongs to one cult at most."""
    free = own_characters(viewer).filter(hitos_sheet__cult=None)
    return free if cult.open or viewer.is_gm else free.none()
