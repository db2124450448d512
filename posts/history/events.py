"""Which events a reader may see in a history. A hidden event is left out whole, and so is its void."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.access import Viewer
from campaigns.ledger.models import Change, Event
from characters.models import Character, Offer, StashedThing
from characters.roster import Roster
from posts import access
from posts.history.sightings import first_unseen_event
from posts.models import Card


def of_sheet(viewer: Viewer, character: Character) -> QuerySet[Event]:
    found = _visible(viewer).filter(pk__in=Change.objects.filter(about=character.pk).values("event"))
    unseen = first_unseen_event(viewer, character)
    return found if unseen is None else found.filter(pk__lt=unseen)


def of_the_stash(viewer: Viewer) -> QuerySet[Event]:
    changes = Change.objects.filter(event=OuterRef("pk"), model=StashedThing._meta.label_lower)
    return _visible(viewer).filter(Exists(changes))


def of_the_house(viewer: Viewer) -> QuerySet[Event]:
    """The GM's own list: edits to what belongs to the campaign and to no sheet, and their voids."""
    changes = Change.objects.filter(event=OuterRef("pk"), about=None).exclude(model=Offer._meta.label_lower)
    edits = Q(kind=Event.Kind.EDIT) | Q(kind=Event.Kind.VOID, points_at__kind=Event.Kind.EDIT)
    return viewer.campaign.events.filter(edits, Exists(changes)) if viewer.is_gm else Event.objects.none()


def _visible(viewer: Viewer) -> QuerySet[Event]:
    events = viewer.campaign.events.all()
    if viewer.reads_all:
        return events
    is_void = Q(kind=Event.Kind.VOID)
    return events.filter((~is_void & _seen(viewer, "")) | (is_void & _seen(viewer, "points_at__")))


def _seen(viewer: Viewer, path: str) -> Q:
    places = Q(pk__in=[])
    scenes = access.scenes(viewer)
    for scene in scenes.exclude(audience=None):
        places |= Q(post__scene=scene, post__sequence__gte=access.reads_from(viewer, scene))
    places |= Q(post__scene__in=scenes.filter(audience=None))
    card = Card.objects.filter(places, event=OuterRef(f"{path}pk"), quoted=False)
    # What revises a blind roll would tell how it went.
    blind = Event.objects.filter(Q(pk=OuterRef(f"{path}pk")) | Q(pk=OuterRef(f"{path}points_at")), blind=True)
    in_sight = Exists(card) & ~Exists(blind)
    return Roster.of(viewer).readable_filter(f"{path}audience") & (
        Q(**{f"{path}kind__in": [Event.Kind.EDIT, Event.Kind.CREATION]}) | Q(in_sight)
    )
