"""Copying a character into numbered non-player characters, each with the whole sheet."""

import secrets
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from django.apps import apps
from django.db import models

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ids import new_key
from campaigns.ledger.models import Event
from campaigns.ledger.recording import recording
from characters import access
from characters.models import BorneCondition, Character, Counter, Language, ListedPower, SheetBeing, SheetRow, Thing
from characters.naming import numbered
from core.fields import stored_fields

MOST_COPIES = 30
_COPIED = ("xp", "side", "feminine", "description", "background", "gear", "gm_notes")
_SHARED_LISTS = (Counter, Language, BorneCondition, ListedPower, SheetBeing, Thing)


def copy_character(viewer: Viewer, original: Character, how_many: int, key: str = "") -> list[Character]:
    """The first copy takes `key`, which comes from the form, so that a double click makes one batch."""
    campaign, copies = viewer.campaign, list[Character]()
    with recording(campaign, campaign_access.require_gm(viewer)) as record:
        viewer.memo.clear()
        original = access.character_or_404(viewer, original.key)
        if campaign.characters.filter(key=key).exists():
            return copies
        rows = _sheet_rows(original)
        fields = {name: getattr(original, name) for name in _COPIED} | {"campaign": campaign, "npc": True}
        for name, alias in numbered(campaign, original.name, original.alias, how_many):
            with record.event(Event.Kind.CREATION):
                copy = Character(key=key if key and not copies else new_key(), name=name, alias=alias, **fields)
                _copy_portrait(original, copy)
                copy.save()
                for row in rows:
                    if (values := _values_for_a_copy(row)) is not None:
                        type(row).objects.create(character=copy, **values)
            copies.append(copy)
    viewer.memo.clear()
    return copies


def duplicate(original: Character, differences: Sequence[Mapping[str, Any]]) -> list[Character]:
    """Exact copies of a character that has just been made, inside an event, with one query for each list."""
    copies = [Character(**_columns_of(original) | dict(fields)) for fields in differences]
    for copy in copies:
        copy.save()  # one by one, since `create_all` takes no file column
    if copies:
        kind: Any
        for kind, found in groupby(_sheet_rows(original), key=type):
            rows = list(map(_columns_of, found))
            kind.create_all([kind(**row | {"character_id": copy.pk}) for copy in copies for row in rows])
    return copies


def _columns_of(row: models.Model) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in stored_fields(type(row)) if not field.primary_key}


def _sheet_rows(character: Character) -> list[Any]:
    own = apps.get_app_config(character.campaign.system).get_models()
    kinds: list[Any] = [*(model for model in own if issubclass(model, SheetRow)), *_SHARED_LISTS]
    return [row for kind in kinds for row in kind.objects.filter(character=character).order_by("pk")]


def _values_for_a_copy(row: SheetRow) -> dict[str, Any] | None:
    """Leaves out links to other characters and the sheet's bookkeeping. None means that the row is not copied."""
    is_the_sheet = any(field.one_to_one for field in stored_fields(type(row)))
    values = {}
    for field in stored_fields(type(row)):
        if isinstance(field, models.ForeignKey) and field.related_model is Character:
            if field.name != "character" and not field.null:
                return None
        elif not field.primary_key and (field.editable or not is_the_sheet):
            values[field.attname] = getattr(row, field.attname)
    return values


def _copy_portrait(original: Character, copy: Character) -> None:
    """Each copy has a file of its own, since replacing a portrait deletes the old one."""
    if original.portrait and original.portrait.storage.exists(original.portrait.name):
        name = secrets.token_hex(12) + PurePosixPath(original.portrait.name).suffix
        with original.portrait.storage.open(original.portrait.name) as file:
            copy.portrait.save(name, file, save=False)
