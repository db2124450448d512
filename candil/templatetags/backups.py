from datetime import timedelta
from typing import Any

from django import template
from django.conf import settings
from django.utils import timezone

from candil.backups import daily
from core import disk, files

register = template.Library()

# The worker may be making it just now.
GRACE = timedelta(hours=1)


@register.inclusion_tag("backups/status.html")
def backup_status() -> dict[str, Any]:
    """For the owner's page."""
    now, free = timezone.now(), disk.free_bytes()
    try:
        backup, due = daily.latest(), daily.is_due(now)
    except files.BucketError as error:
        return {"bucket_failure": str(error)}
    return {
        "backup": backup,
        "automatic": settings.DAILY_BACKUPS,
        "failure": daily.failure() if due else "",
        "late": backup is not None and now - backup.made > daily.EVERY + GRACE and due,
        "free": free,
        "disk_is_full": disk.is_full(),
        "disk_is_low": free < daily.SPARE_BYTES,
    }
