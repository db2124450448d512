from datetime import datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

from core.filters import timesince

register = template.Library()


@register.filter
def waiting_since(moment: datetime) -> str:
    if timezone.now() - moment < timedelta(minutes=1):
        return _("Just now")
    return _("Waiting for %(time)s") % {"time": timesince(moment)}
