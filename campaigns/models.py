from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import PurePosixPath

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from campaigns.absences import Absence as Absence
from campaigns.accents import Accent
from campaigns.audiences import Audience as Audience
from campaigns.boundaries import Boundary as Boundary
from campaigns.ids import KEY_LENGTH, new_key, new_token
from campaigns.rule_changes import RuleChange as RuleChange
from rules.systems import SYSTEMS

MAX_NAME = 120
MAX_DESCRIPTION = 5000
MAX_NOTE = 120
INVITATION_DAYS = 7
INVITATION_USES = 10
MOST_INVITATION_USES = 100
RESTORABLE_FOR = timedelta(days=30)
# A table may play in a language that Candil is not translated into.
PLAYED_IN = {
    "es": "Español",
    "en": "English",
    "ca": "Català",
    "eu": "Euskara",
    "gl": "Galego",
    "pt": "Português",
    "fr": "Français",
    "it": "Italiano",
    "de": "Deutsch",
}


def system_choices() -> list[tuple[str, str]]:
    language = get_language() or settings.LANGUAGE_CODE
    return [(system.key, system.name.of(language[:2])) for system in SYSTEMS.values()]


# By system key: what a campaign of it calls its game, where the campaign itself describes that game.
GAME_NAMES: dict[str, Callable[["Campaign"], str]] = {}


def language_choices() -> list[tuple[str, str]]:
    return list(PLAYED_IN.items())


class Role(models.TextChoices):
    GM = "gm", _("Game master")
    PLAYER = "player", _("Player")
    SPECTATOR = "spectator", _("Spectator")


class Campaign(models.Model):
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=MAX_NAME)
    description = models.TextField(_("description"), max_length=MAX_DESCRIPTION, blank=True)
    system = models.CharField(_("game system"), max_length=20, choices=system_choices)
    cover = models.FileField(upload_to="covers", blank=True, editable=False)
    accent = models.CharField(max_length=10, choices=Accent.choices, default=Accent.AMBER)
    language = models.CharField(max_length=8, choices=language_choices, blank=True)
    options = models.JSONField(_("house rules"), default=dict, blank=True)
    public = models.BooleanField(_("anyone may read it"), default=False)
    spectators_read_all = models.BooleanField(_("spectators read secrets too"), default=False)
    secrets_open = models.BooleanField(_("every secret is open"), default=False)
    # Set with its first entry and never cleared. It spares every other campaign the query for its rulebook.
    uses_rulebook = models.BooleanField(default=False, editable=False)
    # Likewise, set with its first page that can be given.
    uses_clues = models.BooleanField(default=False, editable=False)
    # Someone has asked for a pause, and deadlines wait. Who it was is stored nowhere.
    paused_at = models.DateTimeField(null=True, blank=True, editable=False)
    # During an import, when the latest rows arrived. The campaign has no members until the import ends.
    importing_at = models.DateTimeField(null=True, blank=True, editable=False)
    # A deleted campaign is hidden and frozen until a GM restores it or it is erased.
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("campaign")
        verbose_name_plural = _("campaigns")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("posts:scenes", args=[self.key])

    def get_system_display(self) -> str:  # type: ignore[no-redef]
        own = GAME_NAMES[self.system](self) if self.system in GAME_NAMES else ""
        return own or dict(system_choices()).get(self.system, self.system)

    @property
    def cover_stem(self) -> str:
        """It goes in the cover's address, so that browsers can keep a cover for good."""
        return PurePosixPath(self.cover.name or "").stem

    @property
    def cover_url(self) -> str:
        return reverse("campaigns:cover", args=[self.key, self.cover_stem]) if self.cover else ""

    @property
    def erased_at(self) -> datetime | None:
        return self.deleted_at + RESTORABLE_FOR if self.deleted_at else None


class MemberQuerySet(models.QuerySet["Member"]):
    def present(self) -> "MemberQuerySet":
        """The current members: not removed, and with an account."""
        return self.filter(removed_at=None, user__isnull=False)

    def gms(self) -> "MemberQuerySet":
        return self.present().filter(role=Role.GM)

    def reserved(self) -> "MemberQuerySet":
        """Seats that came in an archive, and wait for whoever had them."""
        return self.filter(removed_at=None, user=None).exclude(kept_for="")


class Member(models.Model):
    """A seat at the table. Never deleted, since posts and audiences point at it."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    # The story outlives an account.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships")
    role = models.CharField(_("role"), max_length=10, choices=Role.choices, default=Role.PLAYER)
    joined_at = models.DateTimeField(auto_now_add=True)
    removed_at = models.DateTimeField(null=True, blank=True)
    # When another GM last took that role from them.
    replaced_at = models.DateTimeField(null=True, blank=True, editable=False)
    # The name of whoever had this seat on the site that the campaign came from, until they claim it.
    kept_for = models.CharField(max_length=150, blank=True, editable=False)

    objects = MemberQuerySet.as_manager()

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_user")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.named(str(self.user) if self.user else None, self.kept_for)

    @staticmethod
    def named(username: str | None, kept_for: str) -> str:
        return username or kept_for or gettext("Former member")


def invitation_expiry() -> datetime:
    return timezone.now() + timedelta(days=INVITATION_DAYS)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def live(self) -> "InvitationQuerySet":
        return self.filter(revoked_at=None, expires_at__gt=timezone.now(), uses__lt=models.F("max_uses"))


class Invitation(models.Model):
    """A link that seats whoever opens it, until it expires, is used up or is revoked."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=64, unique=True, default=new_token, editable=False)
    role = models.CharField(_("role"), max_length=10, choices=Role.choices, default=Role.PLAYER)
    note = models.CharField(_("note"), max_length=MAX_NOTE, blank=True)
    created_by = models.ForeignKey(Member, models.CASCADE, related_name="invitations")
    # A kept seat, with its characters, posts and secrets. Such a link works once.
    seat = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True, blank=True)
    expires_at = models.DateTimeField(default=invitation_expiry)
    max_uses = models.PositiveSmallIntegerField(default=INVITATION_USES)
    uses = models.PositiveSmallIntegerField(default=0)
    accounts_made = models.PositiveSmallIntegerField(default=0)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.campaign}: {self.get_role_display()}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:invitation", args=[self.token])

    @property
    def uses_left(self) -> int:
        return self.max_uses - self.uses
