"""Edits that are made from a sheet or from the stash's page. Each is an event with no card."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.ledger.recording import editing
from characters import access as character_access
from characters.actions.edit import sheet_edit
from characters.belongings import access
from characters.belongings.actions import grant
from characters.models import Character
from characters.shared_rows import handle_of, store_being, stored_name
from characters.sheets import store_characters
from rulebook.loading import book_of
from rules import limits
from rules.belongings import Borne
from rules.book.entries import Being, Item, Power
from rules.effects.conditions import put_on
from rules.words import same_name


def set_condition(viewer: Viewer, character: Character, borne: Borne) -> None:
    with sheet_edit(character, campaign_access.require_gm(viewer)) as edit:
        after = put_on(edit.before, character.key, borne)
        if len(after[character.key].conditions) > limits.CONDITIONS:
            raise TableError(_("A character has %(limit)s conditions at most.") % {"limit": limits.CONDITIONS})
        store_characters(viewer.campaign, edit.before, after)


def end_condition(viewer: Viewer, character: Character, handle: str) -> None:
    with sheet_edit(character, campaign_access.require_gm(viewer)):
        for row in character.conditions.all():
            if handle_of(row) == handle:
                row.delete()


def list_power(viewer: Viewer, character: Character, key: str) -> None:
    with sheet_edit(character, campaign_access.require_gm(viewer)) as edit:
        if power := edit.before.book.get(Power, key):
            grant(character, power)


def unlist_power(viewer: Viewer, character: Character, key: str) -> None:
    with sheet_edit(character, campaign_access.require_gm(viewer)):
        character.powers.filter(entry=key.replace("\0", "")).delete()


def set_being(viewer: Viewer, character: Character, key: str) -> None:
    """As `[transformar]` does, but with no card. A key that names no being makes a mortal."""
    with sheet_edit(character, campaign_access.require_gm(viewer)) as edit:
        store_being(character, edit.before.book.get(Being, key))


def thing_called(viewer: Viewer, character: Character | None, handle: str) -> Any:
    """A row of that character's things, or with none, of the stash. None if it has gone."""
    return next((row for row in _rows(viewer, character).all() if handle_of(row) == handle), None)


def add_thing(viewer: Viewer, character: Character | None, name: str, amount: int, note: str) -> None:
    """What the GM types is the rulebook's item of that name. What a player types is linked to nothing."""
    if character is None:
        campaign_access.require_gm(viewer)
    with _editing(viewer, character) as rows:
        item = book_of(viewer.campaign).named(Item, name) if viewer.is_gm else None
        key, listed = item.key if item else "", list(rows.all())
        if any(row.entry == key and not row.gear and (key or same_name(row.name, name)) for row in listed):
            raise TableError(_("“%(name)s” is on the list already. Change its amount there.") % {"name": name})
        if len(listed) >= limits.THINGS:
            raise TableError(_("A list holds %(limit)s different things at most.") % {"limit": limits.THINGS})
        rows.create(name=stored_name(item.name) if item else name, entry=key, amount=amount, note=note)


def change_thing(
    viewer: Viewer, character: Character | None, handle: str, note: str, amount: int | None = None
) -> None:
    with _editing(viewer, character):
        row = _row(viewer, character, handle)
        row.note = note
        if amount is not None and access.can_count(viewer, row):
            row.amount = amount
        if row.amount:
            row.save()
        else:
            row.delete()


def approve_thing(viewer: Viewer, character: Character | None, handle: str, amount_seen: str) -> None:
    """Link a thing to the item of its name, unless that is a secret one."""
    campaign_access.require_gm(viewer)
    with _editing(viewer, character) as rows:
        row, book = _row(viewer, character, handle), book_of(viewer.campaign)
        item = book.named(Item, row.name)
        if not item or item.secret or row.gear or book.get(Item, row.entry):
            raise TableError(_("The rulebook has no item that this could be."))
        if str(row.amount) != amount_seen:
            raise TableError(_("Its amount has changed since you saw it. Look again before you approve it."))
        row.delete()
        if linked := rows.filter(entry=item.key, gear="").first():
            linked.amount, linked.note = min(linked.amount + row.amount, limits.NUMBER), linked.note or row.note
            linked.save()
        else:
            rows.create(name=stored_name(item.name), entry=item.key, amount=row.amount, note=row.note)


def _rows(viewer: Viewer, character: Character | None) -> Any:
    return character.things if character else viewer.campaign.stash


def _row(viewer: Viewer, character: Character | None, handle: str) -> Any:
    if not (row := thing_called(viewer, character, handle)):
        raise TableError(_("That thing is no longer there."))
    return row


@contextmanager
def _editing(viewer: Viewer, character: Character | None) -> Iterator[Any]:
    if not (character_access.can_describe(viewer, character) if character else campaign_access.can_write(viewer)):
        raise Http404
    with editing(viewer.campaign, viewer.member):
        yield _rows(viewer, character)
