from typing import Any

from django.db import migrations, models


def note_names(apps: Any, schema_editor: Any) -> None:
    """So that a character who is renamed from now on keeps her secrets in the pages that exist."""
    characters = apps.get_model("characters", "Character").objects.filter(status__in=("active", "retired"))
    pages = apps.get_model("chronicle", "Page").objects
    for campaign in set(pages.values_list("campaign", flat=True)):
        names = dict(characters.filter(campaign=campaign).values_list("name", "key"))
        pages.filter(campaign=campaign).update(names=names)


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_feminine"), ("chronicle", "0004_whole_phrases")]

    operations = [
        migrations.AddField(model_name="page", name="names", field=models.JSONField(default=dict)),
        migrations.RunPython(note_names, migrations.RunPython.noop),
    ]
