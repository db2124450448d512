from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.ledger import stored
from campaigns.models import Audience, Campaign, Member
from rules.results import Result

# The longest reason for an edit or a void, in characters.
MAX_REASON = 500


class Ledger(models.Model):
    """A campaign's lock and sequence. It is a separate row so that saving a stale Campaign cannot rewind it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="ledger")
    # Rises with each recording. Never shown: its gaps would tell a reader how many secrets there are.
    sequence = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.campaign_id} at {self.sequence}"


class Event(models.Model):
    """One thing that happened in a game. Within a campaign, ids follow the order of play, thanks to its lock."""

    class Kind(models.TextChoices):
        TAG = "tag"
        EDIT = "edit"
        CREATION = "creation"
        VOID = "void"
        # The deletion of a character that was made by mistake and never played.
        REMOVAL = "removal"
        REVEAL = "reveal"

    class Reason(models.TextChoices):
        GUIDED = "guided", _("Made with the guide")
        APPROVED = "approved", _("Approved")
        EXPERIENCE = "experience", _("Experience spent")

    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events")
    sequence = models.BigIntegerField()
    kind = models.CharField(max_length=10, choices=Kind.choices)
    by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    audience = models.ForeignKey(Audience, models.RESTRICT, null=True, related_name="+", db_index=False)
    # Its audience sees that it was rolled and why; only the GM sees the rest.
    blind = models.BooleanField(default=False)
    # The tag as typed, the reason for an edit or a void, or the key of the post that a reveal is in.
    text = models.TextField(blank=True)
    # For an edit whose reason is Candil's own, which each reader sees in their language.
    reason_code = models.CharField(max_length=10, choices=Reason.choices, blank=True)
    card = models.JSONField(null=True)
    # The event that it revises, answers or voids.
    points_at = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    # Events are immutable, but for these fields, `audience` and `blind`, which mirror a later void or reveal.
    voided_by = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+", db_index=False)
    undone = models.BooleanField(default=False)
    # Its wounds were taken back by an edit, and its other changes stand.
    partly_undone = models.BooleanField(default=False)
    # The event was imported from an archive, so this site did not roll its dice.
    imported = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_event_per_key")]
        indexes = [
            models.Index(fields=["campaign", "sequence"], name="events_since"),
            # Partial indexes. Nearly all rows are null here, and SQLite's planner would wrongly assume few are.
            models.Index(fields=["audience"], condition=models.Q(audience__isnull=False), name="secret_events"),
            models.Index(fields=["voided_by"], condition=models.Q(voided_by__isnull=False), name="voided_events"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.text}"

    @property
    def result(self) -> Result:
        return stored.load_result(self.card)


class Roll(models.Model):
    """The dice that one event drew for one roller, and what a revision needs to work them out again."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="rolls")
    index = models.PositiveIntegerField()
    roller = models.CharField(max_length=KEY_LENGTH, blank=True)
    faces = models.JSONField()  # [face, sides] for each die drawn
    inputs = models.JSONField(default=dict)
    remembered = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["roller", "event"], condition=models.Q(remembered=True), name="past_rolls")]

    def __str__(self) -> str:
        return " ".join(str(face) for face, _sides in self.faces)


class Change(models.Model):
    """One field of one row. With no field, the row was created (no before) or deleted (no after)."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="changes")
    model = models.CharField(max_length=60)
    row = models.BigIntegerField()
    field = models.CharField(max_length=60, blank=True)
    before = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    # Whose history it belongs in: see Tracked.about.
    about = models.BigIntegerField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.model} {self.row} {self.field}: {self.before} → {self.after}"
