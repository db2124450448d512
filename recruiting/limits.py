"""How much a stranger may send. An account is new for its first days, and may do less."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.access import NEW_FOR, is_new
from accounts.models import User
from campaigns.actions import TableError

ADVERT_LENGTH = 10_000
NOTES_LENGTH = 1000
ABOUT_LENGTH = 1000
MESSAGE_LENGTH = 10_000
DRAFT_LENGTH = 5 * MESSAGE_LENGTH
ROLLS_A_MESSAGE = 12
ANSWER_LENGTH = 5000
REASON_LENGTH = 2000
QUESTION_LENGTH = 300
MOST_QUESTIONS = 10
MOST_SEATS = 20
MESSAGES_A_THREAD = 200
# A thread is one page, which draws every card.
ROLLS_A_THREAD = 200
# Adverts stop making accounts once the site has this many from the last day.
ACCOUNTS_A_DAY = 50


@dataclass(frozen=True)
class Allowance:
    new: int
    usual: int
    refusal: StrOrPromise

    def require(self, user: User, used: int) -> None:
        most = self.new if is_new(user) else self.usual
        if used < most:
            return
        said = self.refusal % {"most": most}
        if is_new(user):
            said += " " + gettext("The limit is higher once your account is %(days)s days old.") % {
                "days": NEW_FOR.days
            }
        raise TableError(said)


APPLICATIONS = Allowance(5, 20, gettext_lazy("You can send up to %(most)s applications a day."))
MESSAGES = Allowance(50, 500, gettext_lazy("You can send up to %(most)s messages a day about applications."))
PICTURES = Allowance(10, 100, gettext_lazy("You can upload up to %(most)s pictures a day in applications."))
REPORTS = Allowance(5, 30, gettext_lazy("You can send up to %(most)s reports a day."))
ADVERTS = Allowance(2, 20, gettext_lazy("You can have up to %(most)s adverts published at once."))


def a_day_ago() -> datetime:
    return timezone.now() - timedelta(days=1)
