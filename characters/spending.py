"""Requests to spend experience, as their reader sees them."""

from collections.abc import Iterable
from copy import copy

from characters.creation.guide import advancement_for
from characters.models import ExperienceRequest


def translated(requests: Iterable[ExperienceRequest]) -> list[ExperienceRequest]:
    """Copies with their labels in the active language. What has left the sheet keeps the label that it was asked by."""
    labels: dict[int, dict[str, str]] = {}
    found = [copy(request) for request in requests]
    for request in found:
        if request.character_id not in labels:
            improvements = advancement_for(request.character.campaign).improvements(request.character)
            labels[request.character_id] = {one.key: str(one.label) for one in improvements}
        request.label = labels[request.character_id].get(request.what, request.label)
    return found
