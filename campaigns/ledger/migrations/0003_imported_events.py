from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ledger", "0002_event_kinds")]

    operations = [migrations.AddField("event", "imported", models.BooleanField(default=False))]
