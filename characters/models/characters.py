"""What every character has, whatever the system. Each system's sheet points at a Character."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.ledger import stored
from campaigns.ledger.models import Event
from campaigns.ledger.tracked import Tracked
from campaigns.models import Audience, Campaign, Member
from characters.sides import Side
from rules.results import Note
from rules.text import fold

NAME_LENGTH = 80
TEXT_LENGTH = 20_000
NOTE_LENGTH = 5000
WISH_LENGTH = 200


class Status(models.TextChoices):
    DRAFT = "draft", _("Being made")
    SUBMITTED = "submitted", _("Waiting for approval")
    ACTIVE = "active", _("In play")
    RETIRED = "retired", _("Retired")


class Character(Tracked):
    untracked = frozenset(
        {"description", "background", "gear", "gm_notes", "portrait", "feminine"}
        | {"known", "known_to", "sheet_open", "typed"}
    )
    unlisted = frozenset({"key", "campaign"})

    # Unique in its campaign. An archive keeps it, because cards and audiences name characters by key.
    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters", verbose_name=_("campaign"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    status = models.CharField(_("status"), max_length=10, choices=Status.choices, default=Status.ACTIVE)
    npc = models.BooleanField(_("non-player character"), default=False)
    player = models.ForeignKey(
        Member, models.RESTRICT, null=True, blank=True, related_name="characters", verbose_name=_("player")
    )
    seized = models.BooleanField(_("in the game master's hands"), default=False)
    # Blank is the usual one: the party for a player character, and the foes for any other.
    side = models.CharField(pgettext_lazy("in a fight", "side"), max_length=5, choices=Side.choices, blank=True)
    xp = models.PositiveIntegerField(_("experience"), default=0)

    alias = models.CharField(
        _("alias"), max_length=NAME_LENGTH, blank=True, help_text=_("Players see this name until you clear it.")
    )
    known = models.BooleanField(
        _("known to the players"), default=False, help_text=_("It becomes known by itself when it appears in a post.")
    )
    # Those who have met it in secret, while it is not `known` to everyone.
    known_to = models.ForeignKey(Audience, models.RESTRICT, null=True, editable=False, related_name="+")
    sheet_open = models.BooleanField(_("everyone may read its sheet"), default=False)

    feminine = models.BooleanField(
        _("feminine in Spanish"),
        default=False,
        help_text=_("Spanish readers then see “Herida” and “Cuerda” in place of “Herido” and “Cuerdo”."),
    )
    portrait = models.ImageField(_("portrait"), upload_to="portraits", blank=True)
    description = models.TextField(_("description"), max_length=TEXT_LENGTH, blank=True)
    background = models.TextField(_("background"), max_length=TEXT_LENGTH, blank=True)
    gear = models.TextField(_("gear"), max_length=TEXT_LENGTH, blank=True)
    gm_notes = models.TextField(_("game master's notes"), max_length=TEXT_LENGTH, blank=True)
    # The names that its player has typed for traits, folded and one a line. They give no secret power.
    typed = models.TextField(blank=True, editable=False)

    class Meta:
        verbose_name = _("character")
        verbose_name_plural = _("characters")
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_character_per_key")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.campaign.key, self.key])

    @property
    def about(self) -> int | None:
        return self.pk

    def note_typed(self, names: Iterable[str]) -> None:
        if not self.npc and (new := {fold(name) for name in names if name}):
            self.typed = "\n".join(sorted(new.union(self.typed.splitlines())))
            self.save(update_fields=["typed"])


class SheetRow(Tracked):
    """A row of a character's sheet. The subclass declares `character`, a foreign key or a one-to-one."""

    character_id: int | None

    class Meta:
        abstract = True

    @property
    def about(self) -> int | None:
        return self.character_id

    @classmethod
    def of(cls, characters: list[int]) -> models.QuerySet[Self]:
        return cls.objects.filter(character__in=characters)  # type: ignore[misc, return-value]


class Language(SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="languages")
    name = models.CharField(_("language"), max_length=NAME_LENGTH)

    class Meta:
        verbose_name = _("language")
        verbose_name_plural = _("languages")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Counter(SheetRow):
    """Vitae, Maná, ammunition: points that tags spend and regain."""

    together = (frozenset({"value", "maximum"}),)

    character = models.ForeignKey(Character, models.CASCADE, related_name="counters")
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    value = models.PositiveIntegerField(_("points left"), default=0)
    maximum = models.PositiveIntegerField(_("maximum"), default=10)
    # In this round of a fight, where a being's entry limits it.
    spent = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = _("counter")
        verbose_name_plural = _("counters")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def history_label(cls, values: Mapping[str, Any]) -> str:
        return _("a counter with %(value)s of %(maximum)s") % values

    def clean(self) -> None:
        if self.value is not None and self.maximum is not None and self.value > self.maximum:
            raise ValidationError({"value": _("A counter cannot hold more than its maximum.")})


class Offer(Tracked):
    """A proposed tag, waiting for a player (a requested roll) or for the GM (a point of Degeneración)."""

    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    event = models.ForeignKey(Event, models.CASCADE, related_name="offers")
    to = models.ForeignKey(Character, models.CASCADE, null=True, related_name="offers")
    tag = models.TextField()
    heading = models.JSONField()
    answer = models.ForeignKey(Event, models.RESTRICT, null=True, related_name="+")
    open = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["event"], condition=models.Q(open=True), name="open_offers"),
            models.Index(fields=["key"], name="offers_by_key"),
        ]

    def __str__(self) -> str:
        return self.tag

    @property
    def title(self) -> Note:
        title: Note = stored.load(self.heading)
        return title


class Draft(models.Model):
    """The guide's answers while a character is being made. They become a sheet, with a history, when it is sent."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="draft")
    answers = models.JSONField(default=dict)
    sent_back = models.BooleanField(default=False)
    note = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.character)


class Autosave(models.Model):
    """What one open page of the guide has saved, so that its own earlier words are not taken for someone else's.

    The server keeps this record because the response to a save may never reach the page.
    """

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="autosaves", db_index=False)
    page = models.CharField(max_length=KEY_LENGTH)
    digests = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draft", "page"], name="one_autosave_per_page")]

    def __str__(self) -> str:
        return f"{self.draft} {self.page}"


class PlayerNotes(models.Model):
    """One player's notes on a character. They stay with that player when the character changes hands."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="player_notes")
    by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["character", "by"], name="one_notebook_per_player")]

    def __str__(self) -> str:
        return f"{self.character}: {self.by}"


class ExperienceRequest(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("request", "Waiting")
        APPROVED = "approved", pgettext_lazy("request", "Approved")
        DECLINED = "declined", pgettext_lazy("request", "Declined")
        WITHDRAWN = "withdrawn", pgettext_lazy("request", "Withdrawn")

    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="experience_requests")
    by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # An Improvement's key, its label when it was asked for, and the name of something new.
    what = models.CharField(max_length=WISH_LENGTH)
    label = models.CharField(max_length=WISH_LENGTH)
    name = models.CharField(max_length=WISH_LENGTH, blank=True)
    # False for something that has no rating, such as a specialty.
    rated = models.BooleanField(default=True)
    before = models.IntegerField()
    after = models.IntegerField()
    cost = models.PositiveIntegerField()
    reason = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State.choices, default=State.WAITING)
    note = models.TextField(blank=True)
    event = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        what = f"{self.label}: {self.name}" if self.name else self.label
        return f"{what} {self.before} → {self.after}" if self.rated else what
