from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class AccountEvent(models.Model):
    """Something that was done to an account, or that its holder must know. It lasts as long as the account."""

    class Kind(models.TextChoices):
        RESET_LINK = "reset_link"
        RESET_LINK_BY_COMMAND = "reset_link_by_command"
        PASSWORD_RESET = "password_reset"
        PASSWORD_CHANGED = "password_changed"
        EMAIL_CHANGED = "email_changed"
        SUSPENDED = "suspended"
        REINSTATED = "reinstated"
        MADE_OWNER = "made_owner"
        UNMADE_OWNER = "unmade_owner"
        BACKUP_DOWNLOADED = "backup_downloaded"
        BACKUP_FAILING = "backup_failing"
        CAMPAIGN_DELETED = "campaign_deleted"
        CAMPAIGN_RESTORED = "campaign_restored"
        GM_REPLACED = "gm_replaced"
        MAIL_REFUSED = "mail_refused"
        MAIL_FAILING = "mail_failing"
        APPLICATION_MESSAGE = "application_message"
        APPLICATION_ACCEPTED = "application_accepted"
        APPLICATION_WAITLISTED = "application_waitlisted"
        APPLICATION_DECLINED = "application_declined"
        REPORT_MADE = "report_made"
        TAKEN_DOWN = "taken_down"

    MAX_DETAIL = 300

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=30, choices=Kind.choices)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # A campaign's name, or what the mail server said.
    detail = models.CharField(max_length=MAX_DETAIL, blank=True)
    # The page that it leads to, if its kind does not decide that.
    path = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    seen = models.BooleanField(default=False)
    # Both are emptied once the mail has gone.
    mail_to = models.EmailField(blank=True)
    mail_due = models.DateTimeField(null=True, db_index=True)
    mail_failures = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.kind

    def get_absolute_url(self) -> str:
        return self.path or reverse(PAGES.get(self.kind, "accounts:history"))

    @property
    def summary(self) -> str:
        by = self.by.username if self.by else gettext("Former member")
        return SUMMARIES[self.Kind(self.kind)] % {"name": self.user.username, "by": by, "detail": self.detail}

    @property
    def advice(self) -> str:
        return str(ADVICE.get(self.kind, ""))


Kind = AccountEvent.Kind

SUMMARIES = {
    Kind.RESET_LINK: _("%(by)s made a link that changes the password of %(name)s"),
    Kind.RESET_LINK_BY_COMMAND: _("Someone at the server made a link that changes the password of %(name)s"),
    Kind.PASSWORD_RESET: _("The password of %(name)s was changed through a link"),
    Kind.PASSWORD_CHANGED: _("The password of %(name)s was changed"),
    Kind.EMAIL_CHANGED: _("The email of %(name)s was changed"),
    Kind.SUSPENDED: _("%(by)s suspended the account of %(name)s"),
    Kind.REINSTATED: _("%(by)s let %(name)s back in"),
    Kind.MADE_OWNER: _("%(by)s made %(name)s an owner of the site"),
    Kind.UNMADE_OWNER: _("%(by)s removed %(name)s as an owner of the site"),
    Kind.BACKUP_DOWNLOADED: _("%(by)s downloaded a backup of the whole site"),
    Kind.BACKUP_FAILING: _("The site's daily backup has failed"),
    Kind.CAMPAIGN_DELETED: _("%(by)s deleted the campaign “%(detail)s”"),
    Kind.CAMPAIGN_RESTORED: _("%(by)s restored the campaign “%(detail)s”"),
    Kind.GM_REPLACED: _("%(by)s took the role of game master from %(name)s in “%(detail)s”"),
    Kind.MAIL_REFUSED: _("You get no mail, because the mail server says that your address does not work"),
    Kind.MAIL_FAILING: _("Some of the site's mail is not going out"),
    Kind.APPLICATION_MESSAGE: _("%(by)s has written about your application to “%(detail)s”"),
    Kind.APPLICATION_ACCEPTED: _("You have a seat in “%(detail)s”"),
    Kind.APPLICATION_WAITLISTED: _("You are on the waiting list of “%(detail)s”"),
    Kind.APPLICATION_DECLINED: _("Your application to “%(detail)s” was declined"),
    Kind.REPORT_MADE: _("A report is waiting for an owner of the site"),
    Kind.TAKEN_DOWN: _("An owner of the site took down something that you wrote: “%(detail)s”"),
}
_UNASKED_LINK = _("If you did not ask for it, change your password: the link then stops working.")
_NOT_YOU = _("If it was not you, tell the site's owner at once.")
ADVICE: dict[str, object] = {
    Kind.RESET_LINK: _UNASKED_LINK,
    Kind.RESET_LINK_BY_COMMAND: _UNASKED_LINK,
    Kind.PASSWORD_RESET: _NOT_YOU,
    Kind.PASSWORD_CHANGED: _NOT_YOU,
    Kind.EMAIL_CHANGED: _NOT_YOU,
    Kind.CAMPAIGN_DELETED: _("For 30 days, any of its game masters can restore it from their home page."),
    Kind.MAIL_REFUSED: _("Check that it is spelt right."),
}
PAGES: dict[str, str] = {
    Kind.CAMPAIGN_DELETED: "campaigns:home",
    Kind.CAMPAIGN_RESTORED: "campaigns:home",
    Kind.MAIL_REFUSED: "notices:choices",
    Kind.MAIL_FAILING: "accounts:site",
    Kind.BACKUP_FAILING: "accounts:site",
}
