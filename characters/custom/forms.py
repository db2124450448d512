"""The forms in which a GM changes the game. Each turns what was typed into the tables of a rulebook file."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from characters.forms.fields import Line
from core.edit_forms import EditForm
from rulebook.forms.rows import Column, RowsField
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
        **dict.fromkeys(("default", "least", "most", "cost"), "numbers"),
        **dict.fromkeys(("drawn", "adds", "also"), "numbers derived counters"),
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
        self.initial = asdict(options) | {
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
        self.initial = asdict(self.group)

    def draft(self) -> Draft:
        groups = list(self.game.sheet_table.groups)
        at = len(groups) if self.place is None else self.place
        groups[at : at + 1] = [replace(self.group, **self.cleaned_data)]
        return Draft(replace(self.game.sheet_table, groups=groups), self.game.check_table)


class OutcomeRows(RowsField):
    def cells(self, value: Any) -> list[list[str]]:
        """In the order typed, and numbered again. A row with only its number has been emptied."""
        rows = [row for row in super().cells(value) if any(row[1:])]
        rows.sort(key=lambda row: self.columns[0].read(row[0], row[0]))
        return [[str(place), *row[1:]] for place, row in enumerate(rows, 1)]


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
            ("order", _("The same, by their order in the list, and a failure never wins")),
            ("total", _("The higher total")),
        ],
    )
    ladder = forms.BooleanField(label=_("Cards name a total after the difficulty that it reaches"), required=False)
    cover = whole(
        _("Penalty for cover"), _("On a map, it comes off an attack's value if the target has cover."), least=0
    )

    def __init__(self, *args: Any, game: Game, outcomes: Mapping[Any, Any]) -> None:
        super().__init__(*args, game=game)
        check, counters = game.check_table, [(one.name, one.name) for one in game.fields(Sort.COUNTER)]
        rows = partial(RowsField, most=tables.MOST_ROWS)
        cell = partial(Column, captioned=True, default="")
        name = Column(_("Name"), captioned=True, longest=tables.NAME_LENGTH)
        self.fields["outcomes"] = OutcomeRows(
            cell(pgettext_lazy("place in a list", "Order"), "number", default=NUMBER, narrow=True),
            cell(pgettext_lazy("condition", "When"), key="when", wide=True, longest=TAG_LENGTH),
            Column(_("Outcome"), groups=[("", list(outcomes.items()))], key="outcome"),
            cell(_("Called"), key="label", longest=tables.NAME_LENGTH),
            most=tables.MOST_ROWS,
            label=_("Outcomes"),
        )
        self.fields["ways"] = rows(
            name,
            Column(_("Dice"), key="dice", captioned=True, wide=True, longest=TAG_LENGTH),
            cell(_("Costs a point of"), groups=[("", counters)], key="cost"),
            cell(pgettext_lazy("of a way to roll", "Steps"), "number", key="steps", narrow=True),
            label=_("Other ways to roll"),
        )
        number = Column(_("Number"), "number", captioned=True, narrow=True)
        self.fields["difficulties"] = rows(name, number, label=_("Named difficulties"))
        costs = {way: cost.name for way, typed in check.costs.items() if (cost := game.find(typed))}
        self.initial = asdict(check) | {
            "outcomes": dict(enumerate(map(asdict, check.outcomes), 1)),
            "ways": {
                way: {"dice": dice, "cost": costs.get(way, ""), "steps": check.steps.get(way, "")}
                for way, dice in check.ways.items()
            },
        }

    def draft(self) -> Draft:
        values, ways = self.cleaned_data, self.cleaned_data["ways"].items()
        as_in_a_file = {
            "cover": values["cover"] or 0,
            "outcomes": [tables.Row(**row) for row in values["outcomes"].values()],
            "ways": {name: way["dice"] for name, way in ways},
            "costs": {name: way["cost"] for name, way in ways if way.get("cost")},
            "steps": {name: way["steps"] for name, way in ways if way.get("steps")},
        }
        return Draft(self.game.sheet_table, tables.Check(**values | as_in_a_file))


class TrialForm(forms.Form):
    """The roll whose odds are shown. It is not saved."""

    prefix = "trial"

    value = whole(_("With a value of"))
    difficulty = whole(_("Difficulty"))
