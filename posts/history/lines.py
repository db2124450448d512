"""One change, in words, for one reader."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.core.exceptions import FieldDoesNotExist
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.ledger.models import Change, Event
from campaigns.ledger.rewinding import model_of
from campaigns.ledger.tracked import Tracked
from campaigns.models import Campaign, Member
from characters.belongings.access import KIND_OF, knows_row
from characters.models import Character, Offer, StashedThing, Status
from characters.roster import Roster
from core.fields import declared_with, default_of, stored_fields
from core.text import capfirst, truncated
from rulebook.labels import localized
from rulebook.loading import book_of
from rules.book.entries import Book

# The columns that say what a row is called.
_TITLES = ("name", "text", "label", "description")
# The first of these columns that a row has says whether the row is for the GM alone.
_SECRECY_COLUMNS = ("unseen", "secret")
_LONGEST_VALUE = 200

Field = models.Field[Any, Any]


class _Withheld(Exception):
    """The value would name something that this reader may not know of."""


class Lines:
    """Puts changes into words. The GM and the player are `inside`; others learn only what an open sheet shows."""

    def __init__(self, roster: Roster, changes: Sequence[Change], *, inside: bool) -> None:
        self.roster, self.inside = roster, inside
        self.rows = _last_seen(roster.viewer.campaign, changes)
        # Events that finish a draft character list no changes: they only replace a blank sheet that nobody saw.
        self.first_sheets = {one.event_id for one in changes if (one.field, one.before) == ("status", Status.DRAFT)}
        self.others: dict[tuple[Any, Any], str] = {}

    def of(self, change: Change) -> str | None:
        model = model_of(change)
        if _is_told_by_cards(model) or change.event_id in self.first_sheets:
            return None
        row = self.rows.get((change.model, change.row), {})
        if not self.roster.reads_all and next((row[column] for column in _SECRECY_COLUMNS if column in row), False):
            return None
        if model in KIND_OF and not knows_row(self.roster.viewer, self._book, model, row, owner=self.inside):
            return None
        if change.field and (said := model.history_change(row, change)) is not None:
            return f"{_title(row)} · {said}" if said else None
        try:
            return self._field(model, change, self._name(model, row)) if change.field else self._row(model, change)
        except _Withheld:
            return None

    def _field(self, model: type[Tracked], change: Change, title: str) -> str | None:
        field = _listed(model, change.field)
        # A change of name or alias would tell an outsider which is the true name.
        if field is None or (model is Character and field.name in ("name", "alias") and not self.inside):
            return None
        before, after = self._value(field, change.before), self._value(field, change.after)
        line = f"{capfirst(field.verbose_name)}: {before} → {after}"
        if _is_single(model):
            return line
        return f"{title or capfirst(model._meta.verbose_name)} · {line}"

    def _row(self, model: type[Tracked], change: Change) -> str | None:
        if _is_single(model):
            return None
        values = change.before or change.after or {}
        # A column added since has its default.
        blank = model()
        defaults = {field.attname: getattr(blank, field.attname) for field in stored_fields(model)}
        title, what = self._name(model, values), model.history_label(defaults | values)
        kind, details = (what, []) if what else (str(model._meta.verbose_name), self._details(model, values))
        if title:
            name, details = _("“%(words)s”") % {"words": title}, [kind, *details]
        else:
            name = kind
        said = _("Added: %(what)s") if change.before is None else _("Removed: %(what)s")
        return said % {"what": name} + (f" ({'; '.join(details)})" if details else "")

    def _name(self, model: type[Tracked], values: dict[str, Any]) -> str:
        entry = self._book.get(KIND_OF[model], values.get("entry", "")) if model in KIND_OF else None
        return localized(entry.name) if entry else _title(values)

    def _details(self, model: type[Tracked], values: dict[str, Any]) -> list[str]:
        details = []
        # In the model's order: PostgreSQL keeps a JSON object's keys in one of its own.
        for column in model.tracked_columns():
            field, value = _listed(model, column), values.get(column)
            if field and value not in ("", None, False) and column != _title_column(values):
                if value is True:
                    details.append(str(field.verbose_name))
                elif value != default_of(field):
                    details.append(f"{field.verbose_name}: {self._value(field, value)}")
        return details

    def _value(self, field: Field, value: Any) -> str:
        if word := field.model.worded.get(field.name):  # type: ignore[attr-defined]
            return str(word(value) or "—")
        if value is None or value == "":
            return "—"
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if isinstance(field, models.ForeignKey):
            return self._other(field.related_model, value)
        return truncated(dict(field.choices or ()).get(value, value), _LONGEST_VALUE)

    def _other(self, model: Any, pk: int) -> str:
        if model is Character:
            person = self.roster.by_pk.get(pk)
            if person and (name := self.roster.name(person.key)):
                return name
            raise _Withheld
        if model is Member:
            return self._members.get(pk, "—")
        if not self.inside:
            raise _Withheld
        if (model, pk) not in self.others:
            self.others[model, pk] = str(model.objects.filter(pk=pk).first() or "?")
        return self.others[model, pk]

    @cached_property
    def _book(self) -> Book:
        return book_of(self.roster.viewer.campaign)

    @cached_property
    def _members(self) -> dict[int, str]:
        return {member.pk: member.name for member in self.roster.viewer.campaign.members.select_related("user")}


def _is_told_by_cards(model: type[Tracked]) -> bool:
    """Fights, clocks and offers are left out of a history, since their cards show them."""
    return model is Offer or model._meta.app_label == "posts"


def _is_single(model: type[Tracked]) -> bool:
    """The character itself or its one sheet, whose fields need no heading."""
    return model is Character or any(field.one_to_one for field in stored_fields(model))


def _listed(model: type[Tracked], column: str) -> Field | None:
    try:
        field: Any = model._meta.get_field(column)
    except FieldDoesNotExist:  # dropped by a later version
        return None
    listed_by_parent = field.is_relation and not field.null and declared_with(field).get("related_name", "")[-1:] != "+"
    parent = field.related_model is Campaign or listed_by_parent
    return None if parent or field.name in model.unlisted or not field.editable else field


def _title_column(values: dict[str, Any]) -> str | None:
    return next((column for column in _TITLES if values.get(column)), None)


def _title(values: dict[str, Any]) -> str:
    return truncated(values.get(_title_column(values) or "", ""), _LONGEST_VALUE)


def _last_seen(campaign: Campaign, changes: Sequence[Change]) -> dict[tuple[str, int], dict[str, Any]]:
    """The values of each changed list row: as it is now, or as it was when it was deleted."""
    wanted: dict[Any, set[int]] = defaultdict(set)
    for change in changes:
        if not _is_single(model := model_of(change)) and not _is_told_by_cards(model):
            wanted[model].add(change.row)
    seen: dict[tuple[str, int], dict[str, Any]] = {}
    for model, pks in wanted.items():
        label, rows = model._meta.label_lower, {row["id"]: row for row in model.objects.filter(pk__in=pks).values()}
        if gone := pks - rows.keys():
            abouts = {change.about for change in changes if change.model == label}
            # A change is found by its character or its event: its model and row have no index.
            edits = campaign.events.all() if model is StashedThing else campaign.events.exclude(kind=Event.Kind.TAG)
            where = Q(event__in=edits) if None in abouts else Q(about__in=abouts)
            for change in Change.objects.filter(where, model=label, row__in=gone, field="").order_by("pk"):
                rows[change.row] = change.before or change.after
        seen |= {(label, pk): values for pk, values in rows.items()}
    return seen
