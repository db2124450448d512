from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0004_partly_undone"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="reason_code",
            field=models.CharField(
                blank=True,
                choices=[
                    ("guided", "Made with the guide"),
                    ("approved", "Approved"),
                    ("experience", "Experience spent"),
                ],
                max_length=10,
            ),
        ),
    ]
