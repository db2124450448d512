"""Changing a game in the middle of a campaign, and bringing its sheets along."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.ledger.batch import Batch, batched
from campaigns.models import Campaign
from characters.custom import models, storage
from characters.models import Counter
from rules.custom.game import Field, Game, Sort
from rules.custom.reading import FREE_FORM
from rules.custom.sheet import Sheet, by_formula, value_of

ROWS: dict[Sort, Any] = {
    Sort.NUMBER: models.Number,
    Sort.DERIVED: models.Number,
    Sort.COUNTER: Counter,
    Sort.TEXT: models.Text,
}


def tables_of(game: Game) -> dict[str, Any]:
    tables: dict[str, Any] = msgspec.to_builtins({"sheet": game.sheet_table, "check": game.check_table})
    return tables if tables["sheet"] or game.check_table != FREE_FORM.check_table else {}


@dataclass(frozen=True)
class GameChange:
    campaign: Campaign
    before: Game
    after: Game
    # From a form: old names, by the new ones. A file says the same with `also`.
    renamed: Mapping[str, str] | None = None

    @cached_property
    def successors(self) -> dict[Field, Field]:
        """Each field that goes on, and what it becomes."""
        old, found = {one.name: one for one in self.before.fields()}, dict[Field, Field]()
        for new in self.after.fields():
            if self.renamed is not None:
                same = old.get(self.renamed.get(new.name, new.name))
            else:
                same = next(filter(None, map(self.before.find, (new.name, *new.words.spellings))), None)
            if same and ROWS[same.sort] is ROWS[new.sort] and (same not in found or same.name == new.name):
                found[same] = new
        return found

    @cached_property
    def removed(self) -> list[Field]:
        return [one for one in self.before.fields() if one not in self.successors]

    def losses(self) -> list[str]:
        sheets = self.campaign.characters.count()
        said = []
        for one in self.removed:
            rows = ROWS[one.sort].objects.filter(character__campaign=self.campaign, name=one.name)
            count = rows.count() if one.sort is Sort.TEXT else sheets
            text = ngettext(
                "“%(name)s” is removed: %(count)s sheet holds it.",
                "“%(name)s” is removed: %(count)s sheets hold it.",
                count,
            )
            said.append(text % {"name": one.name, "count": count})
        return said

    def sentences(self) -> Iterator[str]:
        if new := [one.name for one in self.after.fields() if one not in self.successors.values()]:
            yield _("New on the sheet: %(names)s.") % {"names": ", ".join(new)}
        for old, now in self.successors.items():
            if old.name != now.name:
                yield _("“%(old)s” becomes “%(new)s”.") % {"old": old.name, "new": now.name}
        yield from self.losses()
        if self.before.sheet_table != self.after.sheet_table and not (new or self.removed):
            yield _("The sheet changes.")
        if self.before.check_table != self.after.check_table:
            yield _("The check changes.")

    def save(self) -> None:
        """Inside an event."""
        # As text, since the order of the fields counts.
        was, definition = (json.dumps(tables_of(game), ensure_ascii=False) for game in (self.before, self.after))
        if definition == was:
            return
        row = models.Game.objects.get_or_create(campaign=self.campaign)[0]
        row.definition, row.version = definition, row.version + 1
        row.save()
        if json.loads(was).get("sheet") == json.loads(definition).get("sheet"):
            return
        if characters := list(self.campaign.characters.only("pk", "campaign")):
            old = storage.load(characters, self.before)
            with batched() as batch:
                for model in (models.Number, models.Text):
                    self._move_values(batch, model)
                self._keep_numbers(batch, old)
            with batched() as batch:
                self._move_counters(batch, old, storage.load(characters, self.after))

    def _move_values(self, batch: Batch, model: Any) -> None:
        """Each row follows its field. A removed field's rows stay, unless another field takes its name."""
        # A number that becomes a formula leaves no row, which would replace that formula.
        goes_on = {
            old: new for old, new in self.successors.items() if new.sort is not Sort.DERIVED or old.sort is new.sort
        }
        names = {old.name: new.name for old, new in goes_on.items() if ROWS[old.sort] is model}
        taken = {*names.values(), *(one.name for one in self.after.fields(Sort.DERIVED) if model is models.Number)}
        wanted = (names.keys() | taken) - {old for old, new in names.items() if old == new}
        moved = []
        for row in model.objects.filter(character__campaign=self.campaign, name__in=wanted):
            if row.name in taken:
                # Two fields may swap names, and no sheet can hold one name twice, even for a moment.
                moved += [(row.character_id, names[row.name], row.value)] if row.name in names else []
                batch.delete(row)
            else:
                row.name = names[row.name]
                batch.save(row)
        batch.create([model(character_id=id, name=name, value=value) for id, name, value in moved])

    def _keep_numbers(self, batch: Batch, sheets: Mapping[int, Sheet]) -> None:
        """A new default, or a number in place of a formula, changes no sheet that is already made."""
        changed = [(old, new) for old, new in self.successors.items() if new.sort is Sort.NUMBER]
        changed = [(old, new) for old, new in changed if (old.sort, old.default) != (new.sort, new.default)]
        batch.create(
            [
                models.Number(character_id=id, name=new.name, value=value_of(storage.bare(sheet), old.name))
                for id, sheet in sheets.items()
                for old, new in changed
                if old.name not in sheet.numbers
            ]
        )

    @cached_property
    def _reworked(self) -> list[Field]:
        """The counters that are new, or whose maximum may come out otherwise. No other is worked out again."""
        olds = {new: old for old, new in self.successors.items()}

        def is_as_before(one: Field) -> bool:
            old = olds.get(one)
            named = [self.after.find(variable.name) for variable in one.formula.variables] if one.formula else []
            return bool(old and old.formula == one.formula) and all(
                other in olds and self.before.find(other.name) is olds[other] for other in named if other
            )

        return [
            one for one in self.after.fields(Sort.COUNTER) if not all(map(is_as_before, (one, *self.after.needs[one])))
        ]

    def _move_counters(self, batch: Batch, before: Mapping[int, Sheet], after: Mapping[int, Sheet]) -> None:
        held = defaultdict[int, set[Field]](set)
        for row in Counter.objects.filter(character__campaign=self.campaign):
            id, old = row.about or 0, self.before.find(row.name)
            old = old if old and old.sort is Sort.COUNTER else None
            # A counter that only this sheet had may become the game's.
            new = self.successors.get(old) if old else self.after.find(row.name)
            if new and new.sort is Sort.COUNTER:
                held[id].add(new)
                row.name = new.name
                if old and new in self._reworked:
                    storage.grow(
                        row, by_formula(storage.bare(after[id]), new) - by_formula(storage.bare(before[id]), old)
                    )
                batch.save(row)
            elif old:
                batch.delete(row)
        lacking = {id: [one for one in self._reworked if one not in held[id]] for id in after}
        batch.create([row for id in after for row in storage.counter_rows(id, storage.bare(after[id]), lacking[id])])
