"""The posts that Candil 0.1 imported become one import in each campaign, which can be corrected and undone."""

from itertools import islice

from django.db import migrations


def gather(apps, schema_editor):
    Import, Origin = apps.get_model("transfer", "Import"), apps.get_model("transfer", "Origin")
    imported = apps.get_model("posts", "Post").objects.filter(digest="moved-in")
    for campaign in set(imported.order_by().values_list("scene__campaign", flat=True).distinct()):
        source = Import.objects.create(campaign_id=campaign)
        posts = imported.filter(scene__campaign=campaign).order_by("sequence")
        origins = (
            Origin(
                source=source,
                post_id=pk,
                text=fingerprint,
                moment=moment,
                speaker=speaker or "",
                private=readers is not None,
                readers=" ".join(readers or ()),
            )
            for pk, fingerprint, moment, speaker, readers in posts.values_list(
                "pk", "draft_key", "created_at", "character__key", "audience__characters"
            )
        )
        while batch := list(islice(origins, 1000)):
            Origin.objects.bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [("transfer", "0001_initial")]
    operations = [migrations.RunPython(gather, migrations.RunPython.noop)]
