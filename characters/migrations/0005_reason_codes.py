"""Candil's own reasons for an edit were stored as text, in the language of whoever made the edit."""

from django.db import migrations
from django.db.models import Q

TEXTS = {
    "guided": ("Made with the guide", "Creación guiada"),
    "approved": ("Approved", "Ficha aprobada"),
    "experience": ("Experience spent", "Experiencia gastada"),
}


def to_codes(apps, schema_editor):
    # A GM may have typed the same words, so the event must also have done what they say.
    did_it = {
        "guided": Q(changes__field="status", changes__after="submitted"),
        "approved": Q(changes__field="status", changes__after="active"),
        "experience": Q(pk__in=apps.get_model("characters", "ExperienceRequest").objects.values("event")),
    }
    edits = apps.get_model("ledger", "Event").objects.filter(kind="edit")
    for code, texts in TEXTS.items():
        edits.filter(did_it[code], text__in=texts).update(reason_code=code, text="")


def to_texts(apps, schema_editor):
    for code, texts in TEXTS.items():
        apps.get_model("ledger", "Event").objects.filter(reason_code=code).update(reason_code="", text=texts[0])


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_autosave"),
        ("ledger", "0005_reason_code"),
    ]

    operations = [
        migrations.RunPython(to_codes, to_texts),
    ]
