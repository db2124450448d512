from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0003_indexes_that_skip_history"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="partly_undone",
            field=models.BooleanField(default=False),
        ),
    ]
