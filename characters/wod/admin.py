"""World of Darkness in the admin: the lists of a character's page, and those of the house rules."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.admin.forms import RowForm
from campaigns.admin.pages import OneRow, Rows
from characters.admin.gear import GearRows
from characters.extras import POOLS_LABEL
from characters.wod import models
from rules.wod.health import Wound, in_order
from rules.wod.traits import ATTRIBUTES, SKILLS

MARKS = ("", *(wound.value for wound in Wound))


class HealthBoxes(forms.Widget):
    """One small list for each box, which needs no script and opens a phone's own picker."""

    use_fieldset = True
    boxes = 0

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        marks = "".join(data.getlist(name))
        return in_order(marks) if set(marks) <= set(MARKS) else marks

    def render(self, name: str, value: Any, attrs: Mapping[str, Any] | None = None, renderer: Any = None) -> SafeString:
        marks = [mark for mark in value or "" if mark in MARKS]
        marks += [""] * (self.boxes - len(marks))
        boxes = (
            (name, gettext("Box %(number)s") % {"number": number}, self._options(mark))
            for number, mark in enumerate(marks, 1)
        )
        selects = format_html_join("", '<select name="{}" aria-label="{}">{}</select>', boxes)
        return format_html('<div class="health-boxes">{}</div>', selects)

    def _options(self, chosen: str) -> SafeString:
        options = ((mark, " selected" * (mark == chosen), mark or "·") for mark in MARKS)
        return format_html_join("", '<option value="{}"{}>{}</option>', options)


class ScoresForm(RowForm):
    class Meta:
        labels = {"pools": POOLS_LABEL}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["health"].widget = boxes = HealthBoxes()
        boxes.boxes = self.instance.boxes

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        # Lowering an attribute trims the pool by itself; only a number that was typed is refused.
        if "willpower" in self.changed_data and {"willpower", "resolve", "composure"} <= values.keys():
            most = values["resolve"] + values["composure"]
            if values["willpower"] > most:
                self.add_error("willpower", gettext("Resolve plus Composure allow %(most)s at most.") % {"most": most})
        return values


class Scores(OneRow):
    model = models.Sheet
    fk_name = "character"
    form = ScoresForm
    fieldsets = [
        (_("Health"), {"fields": ["health", "state", "care"]}),
        (_("Advantages"), {"fields": ["willpower", "morality", "size", "armour"]}),
        (_("Attributes"), {"fields": [trait.key for trait in ATTRIBUTES], "classes": ["thirds"]}),
        (_("Skills"), {"fields": [trait.key for trait in SKILLS], "classes": ["thirds"]}),
        (_("Concept, Virtue and Vice"), {"fields": ["concept", "template", "virtue", "vice"], "classes": ["closed"]}),
        (
            _("Extras and monsters"),
            {"fields": ["pools", "fixed_defense", "fixed_boxes", "immune"], "classes": ["closed"]},
        ),
        (_("In a fight"), {"fields": ["stance", "guard", "prone"], "classes": ["closed"]}),
    ]


class Specialties(Rows):
    model = models.Specialty
    distinct = ("skill", "name")


class ExtraTraits(Rows):
    model = models.ExtraTrait
    help = _("Merits, powers, Gnosis: any rating that a tag should be able to roll by name.")


class Weapons(Rows):
    model = models.Weapon
    fields = ["name", "kind", "damage", "wound", "again", "piercing", "range"]


class Injuries(Rows):
    model = models.Injury
    distinct = ()


class Derangements(Rows):
    model = models.Derangement
    distinct = ()


class _MadeInPlay(Rows):
    """Only a tag starts one, but the GM may mend it or end it."""

    extra = 0
    distinct: tuple[str, ...] = ()

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class WaitingHelp(_MadeInPlay):
    model = models.WaitingHelp
    fk_name = "character"
    fields = ["dice"]


class ExtendedActions(_MadeInPlay):
    model = models.ExtendedAction
    fields = ["label", "total", "needed", "made", "allowed", "minutes", "bonus", "secret"]
    distinct = ("label",)


class HouseWeapons(GearRows):
    model = models.HouseWeapon
    help = _("Tags and sheets can name these as they name the weapons of the rules.")


class HouseArmours(GearRows):
    model = models.HouseArmour


class HouseTraits(Rows):
    model = models.HouseTrait
    help = _("The powers and merits that exist in this campaign. Give each character its rating on its own page.")


SHEET = [Scores, Specialties, ExtraTraits, Weapons, Injuries, Derangements, ExtendedActions, WaitingHelp]
HOUSE = [HouseWeapons, HouseArmours, HouseTraits]
