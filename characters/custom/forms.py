"""The forms in which a GM changes the game. Each turns what was typed into the tables of a rulebook file."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from characters.creation.guide import repeated
from characters.forms.fields import Line
from core.edit_forms import EditForm
from rules.custom import editing, tables
from rules.custom.editing import Draft
from rules.custom.game import ROLES, Field, Game, Sort
from rules.custom.reading import MOST_FIELDS
from rules.limits import NUMBER, TAG_LENGTH
from rules.text import composed

SORTS = {
    Sort.NUMBER: _("A number"),
    Sort.DERIVED: _("A value worked out from others"),
    Sort.COUNTER: _("A counter, whose points are spent and regained"),
    Sort.TEXT: _("A text"),
}
NUMBERS, SCORES = "numbers", "numbers derived counters"


def formula(label: Any, help_text: Any = "", **options: Any) -> Line:
    field = Line(label, TAG_LENGTH, help_text=help_text, **options)
    field.widget.attrs |= {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
    return field


def whole(label: Any, help_text: Any = "", least: int = -NUMBER) -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=help_text, min_value=least, max_value=NUMBER, required=False)


class GameForm(EditForm):
    def __init__(self, *args: Any, game: Game) -> None:
        super().__init__(*args)
        self.game = game

    def draft(self) -> Draft:
        """The game with this form's changes. It has yet to be checked."""
        raise NotImplementedError


class SettingsForm(GameForm):
    name = Line(
        _("Name of the game"),
        tables.NAME_LENGTH,
        help_text=_("It heads each sheet, and names the game in lists and adverts."),
    )
    health = forms.ChoiceField(
        label=_("Health"),
        required=False,
        help_text=_("Damage and healing move this counter. At 0 a character is down."),
    )
    defense = forms.ChoiceField(
        label=_("Defense"), required=False, help_text=_("Armour and conditions that change Defense add to this number.")
    )
    attacks = forms.ChoiceField(
        label=_("Further attacks"),
        required=False,
        help_text=_("Someone who has acted this round may attack again for a point of this counter."),
    )
    initiative = formula(
        _("Initiative"), _("Dice, with names in braces: 1d20 + {Agility}. If empty, the order is as named.")
    )
    speed = formula(_("Speed"), _("The metres walked in a round, on a map. If empty, there is no limit."))

    def __init__(self, *args: Any, game: Game) -> None:
        super().__init__(*args, game=game)
        sheet = game.sheet_table
        self.initial = {"name": sheet.name, "initiative": sheet.initiative, "speed": sheet.speed}
        for key, sorts in ROLES.items():
            self.fields[key].choices = [("", "—"), *((one.name, one.name) for one in game.fields(*sorts))]  # type: ignore[attr-defined]
            self.initial[key] = chosen.name if (chosen := getattr(game, key)) else ""

    def draft(self) -> Draft:
        return Draft(replace(self.game.sheet_table, **self.cleaned_data), self.game.check_table)


class FieldForm(GameForm):
    name = Line(_("Name"), tables.NAME_LENGTH, required=True)
    sort = forms.ChoiceField(label=_("What it is"), choices=list(SORTS.items()))
    group = forms.ChoiceField(label=pgettext_lazy("sheet", "Group"), required=False)
    default = whole(_("Starting value"))
    formula = formula(_("Formula"), _("Such as (Strength - 10) / 2. For a counter it is the maximum."))
    least = whole(_("Least"))
    most = whole(_("Most"))
    drawn = forms.ChoiceField(
        label=_("Drawn as"), choices=[("number", _("A number")), ("dots", _("Dots")), ("boxes", _("Boxes"))]
    )
    adds = Line(
        _("What it adds to a roll"),
        TAG_LENGTH,
        help_text=_("A formula, where that is not the value itself: a skill's whole bonus."),
    )
    cost = Line(
        _("Price in experience"),
        TAG_LENGTH,
        help_text=_("A formula for one more point, in which “value” is the new rating."),
    )
    start = Line(_("Points that it starts with"), TAG_LENGTH, help_text=_("A formula. If empty, it starts full."))
    rest = whole(_("Hours of rest that fill it"), _("If empty, time does not bring it back."), least=0)
    fills = forms.ChoiceField(
        label=_("It also fills"),
        required=False,
        choices=[("", "—"), ("round", _("When a round ends")), ("rising", _("When a character who is down gets up"))],
    )
    also = Line(_("Other names"), 2000, help_text=_("With commas. Tags and formulas may use these too."))

    # The sorts of field that each input is for.
    APPLIES = {
        **dict.fromkeys(("default", "least", "most", "cost"), NUMBERS),
        **dict.fromkeys(("drawn", "adds", "also"), SCORES),
        "formula": "derived counters",
        **dict.fromkeys(("start", "rest", "fills"), "counters"),
    }

    def __init__(self, *args: Any, game: Game, field: Field | None, group: str = "") -> None:
        super().__init__(*args, game=game)
        self.field, self.is_new, sheet = field, field is None, game.sheet_table
        self.fields["group"].choices = [("", "—"), *((one.name, one.name) for one in sheet.groups)]  # type: ignore[attr-defined]
        if not field:
            said = gettext("To add several alike, put commas between their names.")
            self.fields["name"] = Line(_("Name"), MOST_FIELDS * tables.NAME_LENGTH, required=True, help_text=said)
            self.initial = {"group": group, "default": 0}
            return
        options, value = field.options, editing.value_in(sheet, field)
        self.initial = msgspec.structs.asdict(options) | {
            "name": field.name,
            "sort": field.sort.value,
            "group": next(one.table.name for one in game.groups if field in one.fields),
            "default" if field.sort is Sort.NUMBER else "formula": value,
            "rest": options.rest or None,
            "also": ", ".join(options.also),
        }

    def rows(self) -> Iterator[tuple[forms.BoundField, str]]:
        return ((field, self.APPLIES.get(field.name, "")) for field in self.visible_fields())

    def clean(self) -> dict[str, Any]:
        values, sort = self.cleaned_data, self.cleaned_data.get("sort", "")
        if sort in (Sort.DERIVED, Sort.COUNTER) and values.get("formula") == "":
            self.add_error("formula", self.fields["formula"].error_messages["required"])
        return {name: value for name, value in values.items() if sort in self.APPLIES.get(name, sort)}

    def draft(self) -> Draft:
        values = self.cleaned_data
        typed = {
            key: values[key] for key in ("least", "most", "drawn", "adds", "cost", "start", "fills") if key in values
        }
        options = tables.Options(**typed, rest=values.get("rest") or 0, also=_names(values.get("also", "")))
        names = _names(values["name"]) if self.is_new else [composed(values["name"])]
        value = values.get("formula") or values.get("default") or 0
        place = editing.place_named(self.game, values["group"])
        return editing.with_fields(self.game, self.field, names, Sort(values["sort"]), value, options, place)


def _names(typed: str) -> list[str]:
    return [name for piece in typed.replace(";", ",").split(",") if (name := composed(piece))]


class GroupForm(GameForm):
    name = Line(_("Name"), tables.NAME_LENGTH, required=True)
    style = forms.ChoiceField(
        label=_("Drawn as"),
        choices=[("list", _("A list")), ("tiles", _("Large tiles")), ("hidden", _("Not shown on the sheet"))],
    )
    rolled = forms.BooleanField(label=_("Its fields have a button that rolls them"), required=False)
    fixed = forms.BooleanField(label=_("The creation guide does not ask for its fields"), required=False)
    points = whole(
        _("Points to share out"), _("What a new character adds to the starting values. If empty, there is no budget.")
    )
    highest = whole(_("The most that a new character may have in each"))
    help = Line(_("Advice in the creation guide"), TAG_LENGTH)

    def __init__(self, *args: Any, game: Game, place: int | None) -> None:
        super().__init__(*args, game=game)
        self.place, self.is_new = place, place is None
        self.group = tables.Group() if place is None else game.sheet_table.groups[place]
        self.initial = msgspec.structs.asdict(self.group)

    def draft(self) -> Draft:
        groups = list(self.game.sheet_table.groups)
        at = len(groups) if self.place is None else self.place
        groups[at : at + 1] = [replace(self.group, **self.cleaned_data)]
        return Draft(replace(self.game.sheet_table, groups=groups), self.game.check_table)


class CheckForm(GameForm):
    dice = formula(
        _("Dice"),
        _("{value} is the sum of the traits and modifiers: 1d20 + {value}, {value}d10>={difficulty}, or just 1d100."),
        required=True,
    )
    difficulty = whole(_("Usual difficulty"), _("For a roll that names none."))
    opposed = forms.ChoiceField(
        label=_("Who wins an opposed roll"),
        choices=[
            ("outcome", _("The better outcome, then the higher value")),
            ("order", _("The same, but of two alike, the one listed first")),
            ("total", _("The higher total")),
        ],
    )
    ladder = forms.BooleanField(label=_("Cards name a total after the difficulty that it reaches"), required=False)
    cover = whole(
        _("Penalty for cover"), _("On a map, it comes off an attack's value if the target has cover."), least=0
    )

    # Empty rows at the end of each list.
    SPARE = 2

    def __init__(self, *args: Any, game: Game, outcomes: Mapping[Any, Any]) -> None:
        super().__init__(*args, game=game)
        check = game.check_table
        self.initial = {key: getattr(check, key) for key in ("dice", "difficulty", "opposed", "ladder", "cover")}
        counters = [("", "—"), *((one.name, one.name) for one in game.fields(Sort.COUNTER))]
        self.lists: dict[str, list[list[str]]] = {}
        self._add_list(
            "outcomes",
            [(place, row.when, row.outcome.value, row.label) for place, row in enumerate(check.outcomes, 1)],
            lambda: [
                whole(pgettext_lazy("place in a list", "Order"), least=0),
                formula(pgettext_lazy("condition", "When")),
                forms.ChoiceField(label=_("Outcome"), choices=[("", "—"), *outcomes.items()], required=False),
                Line(_("Called"), tables.NAME_LENGTH),
            ],
        )
        self._add_list(
            "ways",
            [
                (way, dice, (cost := game.find(check.costs.get(way, ""))) and cost.name, check.steps.get(way))
                for way, dice in check.ways.items()
            ],
            lambda: [
                Line(_("Name"), tables.NAME_LENGTH),
                formula(_("Dice")),
                forms.ChoiceField(label=_("Costs a point of"), choices=counters, required=False),
                whole(pgettext_lazy("of a way to roll", "Steps")),
            ],
        )
        self._add_list(
            "difficulties",
            list(check.difficulties.items()),
            lambda: [Line(_("Name"), tables.NAME_LENGTH), whole(_("Number"))],
        )
        # A row is known only by its place, so no two people's changes to a list can be merged.
        self.together = [[name for row in rows for name in row] for rows in self.lists.values()]

    def _add_list(self, key: str, rows: list[Any], fields: Any) -> None:
        self.lists[key] = []
        for place, row in enumerate([*rows, *[()] * self.SPARE][: tables.MOST_ROWS]):
            made = {f"{key}-{place}-{column}": field for column, field in enumerate(fields())}
            self.fields |= made
            self.initial = {**self.initial, **dict(zip(made, row, strict=False))}
            self.lists[key].append(list(made))

    @property
    def shown_lists(self) -> dict[str, list[list[forms.BoundField]]]:
        return {key: [[self[name] for name in row] for row in rows] for key, rows in self.lists.items()}

    def _rows(self, key: str) -> list[list[Any]]:
        return [[self.cleaned_data.get(name) for name in row] for row in self.lists[key]]

    def clean(self) -> None:
        """A row is removed by emptying it, so one that is half filled is a slip."""
        needed = {"outcomes": ((1, 3), (2,)), "ways": ((0, 1), (0, 1)), "difficulties": ((0, 1), (0, 1))}
        for key, (telling, required) in needed.items():
            for names, row in zip(self.lists[key], self._rows(key), strict=True):
                empty = {column for column, value in enumerate(row) if value in (None, "")}
                for column in empty.intersection(required) if not empty.issuperset(telling) else ():
                    self.add_error(names[column], gettext("Fill this in, or empty the whole row."))
        for key in ("ways", "difficulties"):
            names = [row[0] for row in self._rows(key) if row[0]]
            for problem in repeated("", names):
                self.add_error(None, str(problem.text))

    def draft(self) -> Draft:
        outcomes = sorted(
            (row for row in self._rows("outcomes") if row[2]), key=lambda row: NUMBER if row[0] is None else row[0]
        )
        ways = [row for row in self._rows("ways") if row[0]]
        check = tables.Check(
            **{key: self.cleaned_data[key] for key in ("dice", "difficulty", "opposed", "ladder")},
            cover=self.cleaned_data["cover"] or 0,
            outcomes=[tables.Row(outcome, when, label) for _place, when, outcome, label in outcomes],
            ways={name: dice for name, dice, _cost, _steps in ways},
            costs={name: cost for name, _dice, cost, _steps in ways if cost},
            steps={name: steps for name, _dice, _cost, steps in ways if steps},
            difficulties={name: number for name, number in self._rows("difficulties") if name},
        )
        return Draft(self.game.sheet_table, check)


class TrialForm(forms.Form):
    """The roll whose odds are shown. It is not saved."""

    prefix = "trial"

    value = whole(_("With a value of"))
    difficulty = whole(_("Difficulty"))
