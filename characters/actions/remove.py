"""Deleting a character that was made by mistake. One that has been in play can only be retired."""

from functools import cache

from django.db.models import CASCADE, RESTRICT, Model, Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.ledger.models import Event
from campaigns.ledger.recording import Recording, recording
from campaigns.ledger.tracked import Tracked
from characters.actions.texts import forget_portrait
from characters.models import Character, Offer
from core.fields import Column, all_models, declared_with, stored_fields


def has_history(character: Character) -> bool:
    """Whether it has spoken, rolled, been named on a card or been told a secret. Edits to its sheet do not count."""
    campaign, key = character.campaign, character.key
    in_a_tag = Q(card__icontains=key) | Q(changes__about=character.pk)
    return (
        _own_rows(character) is None
        or campaign.events.filter(in_a_tag, kind=Event.Kind.TAG).exists()
        or campaign.audiences.filter(characters__icontains=key).exists()
        or Offer.objects.filter(event__campaign=campaign, tag__contains=key).exists()
    )


def remove_character(viewer: Viewer, character: Character) -> None:
    with recording(viewer.campaign, campaign_access.require_gm(viewer)) as record:
        character = get_object_or_404(viewer.campaign.characters, pk=character.pk)
        if has_history(character):
            raise TableError(_("%(name)s is part of the story, and can only be retired.") % {"name": character})
        delete_character(record, character)
    viewer.memo.clear()


def delete_character(record: Recording, character: Character) -> None:
    """The caller has checked that it has no history."""
    forget_portrait(character)
    with record.event(Event.Kind.REMOVAL):
        for row in _own_rows(character) or ():
            row.delete()
        character.delete()


@cache
def _keys_to(model: type[Model]) -> list[Column]:
    return [field for other in all_models() for field in stored_fields(other) if field.related_model is model]


def _own_rows(character: Character) -> list[Tracked] | None:
    """The tracked rows that deleting the character would delete, or None if anyone else's row points at it."""
    doomed: list[Model] = [character]
    restricting = []
    for row in doomed:
        for key in _keys_to(type(row)):
            pointing, on_delete = key.model._base_manager.filter(**{key.name: row}), declared_with(key)["on_delete"]
            if on_delete is CASCADE:
                doomed += [one for one in pointing if one not in doomed]
            elif on_delete is RESTRICT:
                restricting.append(pointing)
    if any(one not in doomed for rows in restricting for one in rows[: len(doomed) + 1]):
        return None
    tracked = [row for row in doomed[1:] if isinstance(row, Tracked)]
    return tracked if all(row.about == character.pk for row in tracked) else None
