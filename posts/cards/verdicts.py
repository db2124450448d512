from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from posts.wording import Wording
from rules.results import Outcome

OUTCOMES = {
    Outcome.BOTCH: _("Botch"),
    Outcome.FAILURE: _("Failure"),
    Outcome.PARTIAL: _("Partial success"),
    Outcome.SUCCESS: _("Success"),
    Outcome.EXCEPTIONAL: _("Exceptional success"),
}


def outcome_name(outcome: Outcome | None, wording: Wording) -> str:
    return str(wording.adapter.outcomes.get(outcome) or OUTCOMES[outcome]) if outcome else ""


def verdict(outcome: Outcome | None, successes: int | None, wording: Wording, *, contested: bool = False) -> str:
    """The outcome and the count in one phrase. With something to beat, a count alone would not say who won."""
    if successes is None or (outcome and not successes):
        return outcome_name(outcome, wording)
    count = ngettext("%(count)s success", "%(count)s successes", successes) % {"count": successes}
    if outcome in (Outcome.EXCEPTIONAL, Outcome.PARTIAL):
        return f"{outcome_name(outcome, wording)} ({successes})"
    if outcome is Outcome.SUCCESS and contested:
        return gettext("Passes with %(successes)s") % {"successes": count}
    if outcome and not outcome.passed:
        said = ngettext("Fails: %(count)s success is too few", "Fails: %(count)s successes are too few", successes)
        return said % {"count": successes}
    return count
