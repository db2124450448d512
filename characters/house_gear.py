"""A weapon or an armour that a campaign adds to the rules' tables."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.apps import apps
from django.dispatch import Signal

from campaigns.ledger.tracked import Tracked
from characters.models import SheetRow
from rules.tags.names import matching
from rules.text import fold
from rules.words import Words

# Sent inside the event that renames it, or that undoes that. Arguments: weapon (a HouseWeaponBase, not yet saved).
weapon_renamed = Signal()


class HouseGear(Tracked):
    """Sheets refer to it by name. Renaming it renames it on them, and it cannot be removed while they use it."""

    campaign_id: int
    name: Any
    # The model and the column in which a sheet names it, and a filter for the rows that have no figures of their own.
    named_in: ClassVar[tuple[str, str, dict[str, Any]]]
    # The rules' own table, which a sheet falls back on.
    table: ClassVar[Sequence[Any]]

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.name)

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding and self.name != self._as_read["name"]:
            for row in self.dependent_rows():
                setattr(row, self.named_in[1], self.name)
                row.save()
        super().save(*args, **kwargs)

    def dependent_rows(self) -> list[SheetRow]:
        """The rows of sheets that name it and take their figures from it."""
        (model, column, without_figures), name = self.named_in, fold(self._as_read["name"])
        if any(name in map(fold, one.name.spellings) for one in self.table if isinstance(one.name, Words)):
            return []
        rows = apps.get_model(model).objects.filter(character__campaign=self.campaign_id, **without_figures)
        return [row for row in rows.select_related("character") if fold(getattr(row, column)) == name]


class HouseWeaponBase(HouseGear):
    """Renaming a weapon sends a signal, because tags that wait to be rolled may name it."""

    class Meta:
        abstract = True

    def save_fields(self, columns: list[str]) -> None:
        if "name" in columns and self.name != self._as_read["name"]:
            weapon_renamed.send(type(self), weapon=self)
        super().save_fields(columns)

    def was_meant_by(self, typed: str, character: int | None) -> bool:
        """Whether these words, in a tag of that character, named this weapon and no other before it was renamed."""
        model, column, without_figures = self.named_in
        own = apps.get_model(model).objects.filter(character=character).exclude(**without_figures)
        house = type(self).objects.filter(campaign=self.campaign_id).exclude(pk=self.pk)  # type: ignore[misc]
        others = [*own.values_list(column, flat=True), *(one.name for one in (*house, *self.table))]
        options = [(self._as_read["name"], True), *((name, False) for name in others)]
        return [is_this for _, is_this in matching(typed, options)] == [True]
