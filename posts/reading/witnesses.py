"""Who saw what happened in a private scene, which each of its cast reads only from their arrival."""

from campaigns.audiences import Readers
from posts.models import Scene


def arrivals(scene: Scene) -> dict[str, int]:
    """By character key, the sequence number at which each came in. Empty for an open scene."""
    return dict(scene.cast.values_list("character__key", "since")) if scene.private else {}


def who_saw(readers: Readers | None, joined: dict[str, int], sequence: int) -> Readers | None:
    """These readers, without the characters who joined the scene after `sequence`."""
    there = frozenset(key for key, since in joined.items() if since <= sequence)
    if len(there) == len(joined):
        return readers
    return Readers(there & readers.characters, readers.members) if readers else Readers(there)
