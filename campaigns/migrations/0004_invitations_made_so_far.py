from django.db import migrations
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone


def limit_the_links(apps, schema_editor):
    """Each has a week from today. One that a former member may have kept ends now."""
    links = apps.get_model("campaigns", "Invitation").objects.filter(revoked_at=None)
    links.filter(Q(role="gm") | Q(seat__isnull=False)).update(max_uses=1)
    gone_since = apps.get_model("campaigns", "Member").objects.filter(
        campaign=OuterRef("campaign"), removed_at__gt=OuterRef("created_at")
    )
    links.filter(Exists(gone_since)).update(revoked_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_expiring_invitations_and_deleted_campaigns"),
    ]

    operations = [
        migrations.RunPython(limit_the_links, migrations.RunPython.noop),
    ]
