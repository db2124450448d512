from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from characters import extras
from characters.hitos.models.cults import Cult
from characters.hitos.models.fields import phrase, score
from characters.models import Character, SheetRow
from rules.hitos import sheet as engine
from rules.hitos.degeneration import GONE
from rules.hitos.rulebook import Rulebook
from rules.hitos.tracks import Side, Track, capacity
from rules.hitos.traits import CHARACTERISTICS, SKILLS

# The column for each field of a Track.
TRACK_COLUMNS = {
    Side.BODY: {
        "lost": "wounds",
        "consolidated": "consolidated",
        "ended": "dead",
        "clock": "body_clock",
        "version": "body_version",
    },
    Side.MIND: {
        "lost": "stress",
        "ended": "mind_lost",
        "unconscious": "unconscious",
        "clock": "mind_clock",
        "version": "mind_version",
    },
}
_CLOCK = _("Minutes of rest towards the next recovery.")


class Sheet(SheetRow):
    together = tuple(frozenset(columns.values()) for columns in TRACK_COLUMNS.values())
    unlisted = frozenset({"body_clock", "body_version", "mind_clock", "mind_version"})

    character = models.OneToOneField(Character, models.CASCADE, related_name="hitos_sheet")
    concept = phrase(_("concept"), help_text=_("Who the character is, in one phrase. It is an aspect."))
    quote = phrase(_("quote"), help_text=_("Something that the character would say. It is an aspect."))
    cult = models.ForeignKey(
        Cult, models.RESTRICT, null=True, blank=True, related_name="sheets", verbose_name=_("cult")
    )

    fortitude = score(pgettext_lazy("Hitos", "Fortitude"))
    fortitude_descriptor = phrase(_("Fortitude descriptor"))
    reflexes = score(pgettext_lazy("Hitos", "Reflexes"))
    reflexes_descriptor = phrase(_("Reflexes descriptor"))
    willpower = score(pgettext_lazy("Hitos", "Willpower"))
    willpower_descriptor = phrase(_("Willpower descriptor"))
    intellect = score(pgettext_lazy("Hitos", "Intellect"))
    intellect_descriptor = phrase(_("Intellect descriptor"))
    fitness = score(pgettext_lazy("Hitos", "Fitness"))
    fitness_descriptor = phrase(_("Fitness descriptor"))
    combat = score(pgettext_lazy("Hitos", "Combat"))
    combat_descriptor = phrase(_("Combat descriptor"))
    interaction = score(pgettext_lazy("Hitos", "Interaction"))
    interaction_descriptor = phrase(_("Interaction descriptor"))
    perception = score(pgettext_lazy("Hitos", "Perception"))
    perception_descriptor = phrase(_("Perception descriptor"))
    subterfuge = score(pgettext_lazy("Hitos", "Subterfuge"))
    subterfuge_descriptor = phrase(_("Subterfuge descriptor"))
    culture = score(pgettext_lazy("Hitos", "Culture"))
    culture_descriptor = phrase(_("Culture descriptor"))
    profession = score(pgettext_lazy("Hitos", "Profession"))
    profession_descriptor = phrase(_("Profession descriptor"))
    occultism = score(pgettext_lazy("Hitos", "Occultism"))
    occultism_descriptor = phrase(_("Occultism descriptor"))

    drama = models.PositiveBigIntegerField(_("Drama"), default=engine.STARTING_DRAMA)
    degeneration = models.PositiveSmallIntegerField(
        _("Degeneration"),
        default=0,
        validators=[MaxValueValidator(GONE)],
        help_text=_("At 10 the character becomes the game master's."),
    )
    defense = score(_("base Defense"), None, null=True, blank=True, help_text=_("Leave it empty to use the formula."))
    rd = score(_("own damage reduction"), 0, help_text=_("Hide or shell. What is worn adds to it."))
    pools = extras.pools_column(_("whole totals"))
    immune = extras.immune_column(_("With commas: physical, mental, fall, poison, explosion, fire."))
    fixed_endurance = score(
        _("fixed Endurance"), None, null=True, blank=True, help_text=_("Leave it empty to use the formula.")
    )
    unaware = models.BooleanField(
        _("unaware"), default=False, help_text=_("−3 Defense until its first action in a fight.")
    )

    wounds = models.PositiveIntegerField(_("Resistance lost"), default=0)
    consolidated = models.PositiveIntegerField(
        _("consolidated points"), default=0, help_text=_("The part of the loss that first aid cannot treat.")
    )
    dead = models.BooleanField(_("dead"), default=False)
    body_clock = models.PositiveIntegerField(_("body's rest"), default=0, help_text=_CLOCK)
    body_version = models.PositiveIntegerField(default=0, editable=False)

    stress = models.PositiveIntegerField(_("Sanity lost"), default=0)
    unconscious = models.BooleanField(_("unconscious"), default=False)
    mind_lost = models.BooleanField(_("mind lost for good"), default=False)
    mind_clock = models.PositiveIntegerField(_("mind's rest"), default=0, help_text=_CLOCK)
    mind_version = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = _("sheet")
        verbose_name_plural = _("sheets")

    def __str__(self) -> str:
        return str(self.character)

    @property
    def traits(self) -> dict[str, int]:
        return {trait.key: getattr(self, trait.key) for trait in (*CHARACTERISTICS, *SKILLS)}

    @property
    def descriptors(self) -> dict[str, str]:
        return {key: getattr(self, f"{key}_descriptor") for key in self.traits}

    def track(self, side: Side) -> Track:
        return Track(**{name: getattr(self, column) for name, column in TRACK_COLUMNS[side].items()})

    def set_track(self, side: Side, track: Track) -> None:
        for name, column in TRACK_COLUMNS[side].items():
            setattr(self, column, getattr(track, name))

    def clean(self) -> None:
        if None in (*self.traits.values(), self.wounds, self.stress):
            return
        errors: dict[str, StrOrPromise] = extras.immunity_errors(self.immune, Rulebook.harms)
        scores = engine.Sheet(self.traits, fixed_endurance=self.fixed_endurance)
        for side, columns in TRACK_COLUMNS.items():
            if self.track(side).lost > (most := capacity(scores.size(side))):
                errors[columns["lost"]] = _("This character has only %(most)s points to lose.") % {"most": most}
        if self.cult and self.character_id and self.cult.campaign_id != self.character.campaign_id:
            errors["cult"] = _("That cult belongs to another campaign.")
        if errors:
            raise ValidationError(errors)
