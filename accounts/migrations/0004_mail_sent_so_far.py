from django.db import migrations
from django.db.models import F
from django.utils import timezone


def date_the_links(apps, schema_editor):
    """The links in mail that has gone already get their whole lifetime from today."""
    if apps.get_model("notices", "Mailbox").objects.exists() or apps.get_model("notices", "Address").objects.exists():
        apps.get_model("accounts", "Site").objects.update_or_create(
            pk=1, defaults={"links_dated_since": timezone.now()}
        )


def forget_refusals(apps, schema_editor):
    """Any permanent error was counted against the recipient, so each of them gets another try."""
    refused = apps.get_model("notices", "Mailbox").objects.filter(refusals__gt=0)
    refused.update(refusals=0, asked="")


def end_unconfirmed_resets(apps, schema_editor):
    """A stranger may hold a password link. Django's stop working when the account's last sign-in changes."""
    users = apps.get_model("accounts", "User").objects
    confirmed = users.filter(mailbox__confirmed=F("email")).values("pk")
    users.exclude(email="").exclude(pk__in=confirmed).update(last_login=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_history_and_expiring_links"),
        ("notices", "0002_players_and_absences"),
    ]

    operations = [
        migrations.RunPython(date_the_links, migrations.RunPython.noop),
        migrations.RunPython(forget_refusals, migrations.RunPython.noop),
        migrations.RunPython(end_unconfirmed_resets, migrations.RunPython.noop),
    ]
