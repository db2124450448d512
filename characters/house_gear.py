"""A weapon or an armour that a campaign adds to the rules' tables."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.apps import apps
from django.db.models import QuerySet

from campaigns.ledger.tracked import Tracked
from campaigns.prepared import prepared
from characters.models import SheetRow
from rules.text import fold
from rules.words import Words


@prepared
def house_rows(model: type[Tracked], campaign: int) -> QuerySet[Any]:
    return model.objects.filter(campaign=campaign)  # type: ignore[misc]


class HouseGear(Tracked):
    """Sheets hold only its name, so they follow a change of name, and would silently lose it if it were removed."""

    campaign_id: int
    name: Any
    # The model and the column in which a sheet names it, and a filter for the rows that have no figures of their own.
    named_in: ClassVar[tuple[str, str, dict[str, Any]]]
    # The rules' own table, which a sheet falls back on.
    table: ClassVar[Sequence[Any]]

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding and self.name != self._as_read["name"]:
            for row in self.carried():
                setattr(row, self.named_in[1], self.name)
                row.save()
        super().save(*args, **kwargs)

    def carried(self) -> list[SheetRow]:
        """The rows of sheets that mean nothing without it."""
        (model, column, bare), name = self.named_in, fold(self._as_read["name"])
        if any(name in map(fold, one.name.spellings) for one in self.table if isinstance(one.name, Words)):
            return []
        rows = apps.get_model(model).objects.filter(character__campaign=self.campaign_id, **bare)
        return [row for row in rows.select_related("character") if fold(getattr(row, column)) == name]
