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
    hiding = [*_on_maps(viewer, character), *_in_a_fight(viewer, character)]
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


def _on_maps(viewer: Viewer, character: Character) -> Iterator[tuple[Scene, int]]:
    maps = Token.objects.filter(character=character).values("scene_map")
    for scene in Scene.objects.filter(map__in=maps, closed=False):
        if (memo := ("out of view since", scene.pk)) not in viewer.memo:
            viewer.memo[memo] = _out_of_view_since(scene)
        if since := viewer.memo[memo].get(character.key):
            yield scene, since


def _out_of_view_since(scene: Scene) -> dict[str, int]:
    """For everyone at once, since it may read the map's whole history."""
    since: dict[str, int] = {}
    still: set[str] | None = None
    snapshots = scene.snapshots.filter(event__undone=False).order_by("-pk").values_list("event", "tokens")
    for event, tokens in snapshots.iterator(50):
        # Only those who are out of view have their last look stored.
        still = {key for key, token in tokens.items() if "look" in token and (still is None or key in still)}
        if not still:
            break
        since |= dict.fromkeys(still, event)
    return since


def _in_a_fight(viewer: Viewer, character: Character) -> Iterator[tuple[Scene, int]]:
    fighter = Fighter.objects.filter(character=character, hidden=True).select_related("fight__scene").first()
    if fighter and not any(map(Roster.of(viewer).plays, fighter.seen_by.split())):
        joined = Change.objects.filter(model=Fighter._meta.label_lower, row=fighter.pk, field="")
        events = joined.filter(event__campaign=viewer.campaign).values_list("event", flat=True)
        yield fighter.fight.scene, min(events, default=0)
