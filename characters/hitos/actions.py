"""Founding a cult, changing it, joining and leaving."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.recording import editing
from characters.hitos import access
from characters.hitos.models import Cult, CultHito, Sheet


def found(viewer: Viewer, key: str, fields: Mapping[str, Any], hitos: Sequence[str]) -> Cult:
    """The key comes from the form, so that a double click founds one cult."""
    access.require_system(viewer)
    if not access.can_found(viewer):
        raise Http404
    with editing(viewer.campaign, viewer.member):
        if viewer.campaign.cults.filter(key=key).exists():
            return access.cult_or_404(viewer, key)
        cult = Cult.objects.create(campaign=viewer.campaign, key=key, **fields)
        _write_hitos(cult, hitos)
    return cult


def change(viewer: Viewer, cult: Cult, fields: Mapping[str, Any], hitos: Sequence[str]) -> None:
    with editing(viewer.campaign, campaign_access.require_gm(viewer)):
        cult = access.cult_or_404(viewer, cult.key)
        for name, value in fields.items():
            setattr(cult, name, value)
        cult.save()
        _write_hitos(cult, hitos)


def _write_hitos(cult: Cult, hitos: Sequence[str]) -> None:
    for row, text in zip_longest(cult.hitos.all(), hitos):
        if text is None:
            row.delete()
        else:
            row = row or CultHito(cult=cult)
            row.text = text
            row.save()


def join(viewer: Viewer, cult: Cult, character_key: str) -> None:
    with editing(viewer.campaign, campaign_access.require_member(viewer)):
        sheet = Sheet.objects.get(character=get_object_or_404(access.own_characters(viewer), key=character_key))
        if sheet.cult_id != cult.pk:
            get_object_or_404(access.candidates(viewer, cult), key=character_key)
            sheet.cult = cult
            sheet.save()


def leave(viewer: Viewer, cult: Cult, character_key: str) -> None:
    with editing(viewer.campaign, campaign_access.require_member(viewer)):
        sheet = Sheet.objects.get(character=get_object_or_404(access.own_characters(viewer), key=character_key))
        if sheet.cult_id == cult.pk:
            sheet.cult = None
            sheet.save()
