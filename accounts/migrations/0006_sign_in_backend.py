"""A session names the back end that signed its user in, and is worthless if that one is no longer installed."""

from django.contrib.sessions.models import Session
from django.db import migrations

BACKEND = "_auth_user_backend"
OLD = "candil.accounts.sessions.AuthenticationBackend"
NEW = "allauth.account.auth_backends.AuthenticationBackend"


def rename_backend(apps, schema_editor):
    for session in apps.get_model("sessions", "Session").objects.iterator():
        data = Session(session_data=session.session_data).get_decoded()
        if data.get(BACKEND) == OLD:
            session.session_data = Session.objects.encode(data | {BACKEND: NEW})
            session.save(update_fields=["session_data"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_password_mails"), ("sessions", "0001_initial")]
    operations = [migrations.RunPython(rename_backend, migrations.RunPython.noop)]
