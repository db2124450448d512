"""A session names the back end that signed its user in, and is worthless if that one is no longer installed."""

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations

OLD = "candil.accounts.sessions.AuthenticationBackend"
NEW = "allauth.account.auth_backends.AuthenticationBackend"


def rename_backend(apps, schema_editor):
    store = SessionStore()
    for session in apps.get_model("sessions", "Session").objects.iterator():
        data = store.decode(session.session_data)
        if data.get(BACKEND_SESSION_KEY) == OLD:
            session.session_data = store.encode(data | {BACKEND_SESSION_KEY: NEW})
            session.save(update_fields=["session_data"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_password_mails"), ("sessions", "0001_initial")]
    operations = [migrations.RunPython(rename_backend, migrations.RunPython.noop)]
