from django.db import migrations

from chronicle.search import index


def rebuild(apps, editor):
    """PostgreSQL's index gains a column. SQLite's is the same as before."""
    if editor.connection.vendor == "postgresql":
        index.remove(editor.connection)
        index.install(editor.connection)


class Migration(migrations.Migration):
    dependencies = [("chronicle", "0003_what_is_new")]

    operations = [migrations.RunPython(rebuild, migrations.RunPython.noop)]
