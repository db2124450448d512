"""The sheet's own columns. Derived scores are the engine's to compute."""

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.ids import KEY_LENGTH
from characters import extras
from characters.models import NAME_LENGTH, Character, SheetRow
from characters.wod.models.fields import (
    HUMAN,
    MONSTROUS,
    attribute,
    resistances,
    score,
    skill,
    vices,
    virtues,
    wounds_in_words,
)
from characters.wod.models.gear import house_of
from rules.wod.advancement import STARTING_MORALITY
from rules.wod.gear import armour_named
from rules.wod.health import WOUND_NAMES
from rules.wod.traits import ATTRIBUTES, SKILLS

LARGEST_SIZE = 50
MOST_BOXES = 100
TEMPLATES = {"mortal": _("Mortal"), "mage": _("Mage"), "other": _("Another kind of being")}
STATES = {
    "ok": pgettext_lazy("wod", "On their feet"),
    "reeling": pgettext_lazy("wod", "Reeling"),
    "unconscious": pgettext_lazy("wod", "Unconscious"),
    "dying": pgettext_lazy("wod", "In a coma, bleeding"),
    "stable": pgettext_lazy("wod", "In a coma, stable"),
    "dead": pgettext_lazy("wod", "Dead"),
}
CARES = {"none": _("No care"), "first-aid": _("First aid"), "hospital": _("Hospital")}
STANCES = {"none": _("No stance"), "all-out": _("All-out attack"), "dodge": _("Dodging"), "run": _("Running")}
_FORMULA = _("Leave it empty to use the formula.")


class Sheet(SheetRow):
    together = (
        frozenset({"health", "state", "care", "progress"}),
        frozenset({"stance", "dodge_willpower"}),
        frozenset({"aim", "aim_at"}),
        frozenset({"held_by", "holds"}),
    )
    # The other character of an aim or a hold may be one that a history's reader does not know.
    unlisted = frozenset(
        {"progress", "clock", "vice_at", "vice_scene", "virtue_at", "dodge_willpower", "ran", "spent_willpower", "wear"}
        | {"aim_at", "held_by", "holds"}
    )
    worded = {"health": wounds_in_words}

    character = models.OneToOneField(Character, models.CASCADE, related_name="wod_sheet")
    concept = models.CharField(_("concept"), max_length=200, blank=True)
    template = models.CharField(
        _("kind of being"),
        max_length=10,
        choices=TEMPLATES,
        default="mortal",
        help_text=_("A mage's Morality is called Wisdom. Give any being its powers as extra traits."),
    )
    virtue = models.CharField(_("Virtue"), max_length=12, choices=virtues, blank=True)
    vice = models.CharField(_("Vice"), max_length=12, choices=vices, blank=True)

    intelligence = attribute(pgettext_lazy("wod", "Intelligence"))
    wits = attribute(pgettext_lazy("wod", "Wits"))
    resolve = attribute(pgettext_lazy("wod", "Resolve"))
    strength = attribute(pgettext_lazy("wod", "Strength"))
    dexterity = attribute(pgettext_lazy("wod", "Dexterity"))
    stamina = attribute(pgettext_lazy("wod", "Stamina"))
    presence = attribute(pgettext_lazy("wod", "Presence"))
    manipulation = attribute(pgettext_lazy("wod", "Manipulation"))
    composure = attribute(pgettext_lazy("wod", "Composure"))

    academics = skill(pgettext_lazy("wod", "Academics"))
    science = skill(pgettext_lazy("wod", "Science"))
    computer = skill(pgettext_lazy("wod", "Computer"))
    investigation = skill(pgettext_lazy("wod", "Investigation"))
    medicine = skill(pgettext_lazy("wod", "Medicine"))
    occult = skill(pgettext_lazy("wod", "Occult"))
    crafts = skill(pgettext_lazy("wod", "Crafts"))
    politics = skill(pgettext_lazy("wod", "Politics"))
    weaponry = skill(pgettext_lazy("wod", "Weaponry"))
    firearms = skill(pgettext_lazy("wod", "Firearms"))
    athletics = skill(pgettext_lazy("wod", "Athletics"))
    drive = skill(pgettext_lazy("wod", "Drive"))
    larceny = skill(pgettext_lazy("wod", "Larceny"))
    brawl = skill(pgettext_lazy("wod", "Brawl"))
    stealth = skill(pgettext_lazy("wod", "Stealth"))
    survival = skill(pgettext_lazy("wod", "Survival"))
    streetwise = skill(pgettext_lazy("wod", "Streetwise"))
    empathy = skill(pgettext_lazy("wod", "Empathy"))
    expression = skill(pgettext_lazy("wod", "Expression"))
    intimidation = skill(pgettext_lazy("wod", "Intimidation"))
    persuasion = skill(pgettext_lazy("wod", "Persuasion"))
    socialize = skill(pgettext_lazy("wod", "Socialize"))
    subterfuge = skill(pgettext_lazy("wod", "Subterfuge"))
    animal_ken = skill(pgettext_lazy("wod", "Animal Ken"))

    size = score(_("Size"), 5, 1, LARGEST_SIZE, help_text=_("An adult is 5. Health is Stamina plus Size."))
    morality = score(
        _("Morality"),
        STARTING_MORALITY,
        0,
        10,
        help_text=_("At 0 you take the character over. Regaining a dot cures the derangement tied to it."),
    )
    willpower = score(_("Willpower left"), 4, 0, 2 * MONSTROUS, help_text=_("At most Resolve plus Composure."))
    armour = models.CharField(
        _("armour"),
        max_length=NAME_LENGTH,
        blank=True,
        help_text=_("One that the rules or the campaign list, such as kevlar, or a rating such as 1/3."),
    )
    pools = extras.pools_column(_("whole pools"))
    immune = extras.immune_column(_("With commas: bashing, lethal, aggravated."))
    fixed_defense = score(_("fixed Defense"), None, 0, 2 * MONSTROUS, null=True, blank=True, help_text=_FORMULA)
    fixed_boxes = score(_("fixed health boxes"), None, 1, MOST_BOXES, null=True, blank=True, help_text=_FORMULA)

    health = models.CharField(
        _("wounds"),
        max_length=MOST_BOXES,
        blank=True,
        validators=[RegexValidator(r"\A[/X*]*\Z", _("Mark each wound with /, X or *."))],
        help_text=_("/ is bashing, X lethal and * aggravated. Marks that do not fit worsen the others."),
    )
    state = models.CharField(
        _("state"),
        max_length=12,
        choices=STATES,
        default="ok",
        help_text=_(
            "It follows the last box. You only choose between reeling and unconscious, or bleeding and stable."
        ),
    )
    care = models.CharField(_("care"), max_length=10, choices=CARES, default="none")
    # An exact fraction of the rightmost box, such as "5/12".
    progress = models.CharField(max_length=60, default="0", editable=False)

    # Game minutes, on this character's own clock.
    clock = models.PositiveBigIntegerField(default=0, editable=False)
    vice_at = models.PositiveBigIntegerField(null=True, editable=False)
    vice_scene = models.CharField(max_length=KEY_LENGTH, blank=True, editable=False)
    virtue_at = models.PositiveBigIntegerField(null=True, editable=False)

    # Paradox rolls since time last passed.
    paradoxes = models.PositiveIntegerField(default=0, editable=False)

    guard = models.CharField(
        _("guard"),
        max_length=12,
        choices=resistances,
        blank=True,
        help_text=_("It counts 2 higher the next time that it resists."),
    )
    stance = models.CharField(_("stance"), max_length=10, choices=STANCES, default="none")
    dodge_willpower = models.BooleanField(default=False, editable=False)
    aim = score(_("aim"), 0, 0, 3, editable=False)
    aim_at = models.ForeignKey(Character, models.RESTRICT, null=True, editable=False, related_name="+")
    prone = models.BooleanField(_("prone"), default=False)
    held_by = models.ForeignKey(Character, models.RESTRICT, null=True, editable=False, related_name="+")
    holds = models.ForeignKey(Character, models.RESTRICT, null=True, editable=False, related_name="+")
    ran = models.BooleanField(default=False, editable=False)
    spent_willpower = models.BooleanField(default=False, editable=False)
    wear = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = _("sheet")
        verbose_name_plural = _("sheets")

    def __str__(self) -> str:
        return self.character.name

    @property
    def boxes(self) -> int:
        boxes: int = self.fixed_boxes or self.stamina + self.size
        return boxes

    def clean(self) -> None:
        errors = extras.immunity_errors(self.immune, tuple(WOUND_NAMES.values()))
        if self.character_id and not self.character.npc:
            over = (trait.key for trait in (*ATTRIBUTES, *SKILLS) if (getattr(self, trait.key) or 0) > HUMAN)
            errors |= dict.fromkeys(over, _("Only a non-player character can pass %(most)s.") % {"most": HUMAN})
        if self.armour and self.character_id and not armour_named(self.armour, house_of(self.character.campaign_id)):
            message = _("Neither the rules nor the campaign list that armour. Write a rating, such as 1/3.")
            errors["armour"] = message
        if errors:
            raise ValidationError(errors)
