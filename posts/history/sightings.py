"""Since when a non-player character has been hiding from a reader, on a map or in a fight."""

from collections.abc import Iterator
from typing import Any

from campaigns.access import Viewer
from campaigns.ledger.models import Change
from characters.models import Character
from characters.roster import Roster
from posts import access
from posts.models import Card, Fighter, Scene, Token


def first_unseen_event(viewer: Viewer, character: Character, **kwargs: Any) -> int | None:
    """The id from which events may have changed his sheet unseen by this reader. None while he is in sight."""
    if viewer.reads_all or not character.npc:
        return None
    hiding = [*_on_maps(character), *_in_a_fight(viewer, character)]
    if not hiding:
        return None
    # A map may be left lying in one scene while he plays in another.
    elsewhere = Card.objects.filter(
        Roster.of(viewer).readable_filter("event__audience"),
        event__in=Change.objects.filter(about=character.pk).values("event"),
        post__scene__in=access.scenes(viewer).exclude(pk__in=[scene.pk for scene, _event in hiding]),
        quoted=False,
    )
    last_seen = elsewhere.order_by("event").values_list("event", flat=True).last() or 0
    return max(min(event for _scene, event in hiding), last_seen + 1)


def _on_maps(character: Character) -> Iterator[tuple[Scene, int]]:
    maps = Token.objects.filter(character=character).values("scene_map")
    for scene in Scene.objects.filter(map__in=maps, closed=False):
        since = None
        snapshots = scene.snapshots.filter(event__undone=False).order_by("-pk").values_list("event", "tokens")
        for event, tokens in snapshots.iterator(50):
            # Only those who are out of view have their last look stored.
            if "look" not in tokens.get(character.key, ()):
                break
            since = event
        if since:
            yield scene, since


def _in_a_fight(viewer: Viewer, character: Character) -> Iterator[tuple[Scene, int]]:
    fighter = Fighter.objects.filter(character=character, hidden=True).select_related("fight__scene").first()
    if fighter and not any(map(Roster.of(viewer).plays, fighter.seen_by.split())):
        joined = Change.objects.filter(model=Fighter._meta.label_lower, row=fighter.pk, field="")
        events = joined.filter(event__campaign=viewer.campaign).values_list("event", flat=True)
        yield fighter.fight.scene, min(events, default=0)
