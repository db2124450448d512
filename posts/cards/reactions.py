"""What the cards of recent rolls offer one reader."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from campaigns.access import Viewer
from characters.adapter import adapter_for
from characters.roster import Roster
from posts import access, worlds
from posts.cards.overtaken import is_overtaken
from posts.models import Scene
from rules.system import Reaction, System
from rules.world import PastRoll, World

# A card's reactions, by a key that stays the same from one request to the next.
Reactions = dict[str, tuple[PastRoll, Reaction]]


def world_with_past(viewer: Viewer, scene: Scene) -> World[Any]:
    return worlds.with_past(worlds.load_world(viewer, scene, whole_campaign=True), viewer, scene)


def reactions_to(
    viewer: Viewer, scene: Scene, events: Collection[str], world: World[Any] | None = None
) -> dict[str, Reactions]:
    """The reactions that this reader may take, by event key."""
    found: dict[str, Reactions] = defaultdict(dict)
    if not events or not adapter_for(viewer.campaign).system.remembers_rolls or not access.can_post(viewer, scene):
        return found
    world = world or world_with_past(viewer, scene)
    latest = {past.roll.roller: past for past in world.past}
    for past in world.past:
        if past.event in events and (past.recent or past is latest[past.roll.roller]):
            for reaction in System.of(world).reactions(world, Roster.of(viewer).author, past):
                found[past.event][f"{past.index}-{reaction.actor or ''}-{reaction.title.code}"] = past, reaction
    # Offer no reroll of a recovery once the story has moved on, since the time that followed cannot be undone.
    if tests := [key for key, offered in found.items() if any(past.roll.purpose for past, _ in offered.values())]:
        rests = access.cards(viewer, scene).filter(event__campaign=viewer.campaign, event__key__in=tests)
        for card in rests.filter(event__card__verb="time").select_related("post"):
            if is_overtaken(viewer, scene, card):
                del found[card.event.key]
    return found
