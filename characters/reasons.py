"""The reasons that Candil itself gives for an edit. The ledger keeps them as text, in their writer's language."""

from functools import cache

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import override
from django_stubs_ext import StrOrPromise

GUIDED = _("Made with the guide")
APPROVED = _("Approved")
EXPERIENCE_SPENT = _("Experience spent")


def for_this_reader(reason: str) -> str:
    return str(_by_wording().get(reason, reason))


@cache
def _by_wording() -> dict[str, StrOrPromise]:
    found: dict[str, StrOrPromise] = {}
    for language, _name in settings.LANGUAGES:
        with override(language):
            found |= {str(reason): reason for reason in (GUIDED, APPROVED, EXPERIENCE_SPENT)}
    return found
