from django.db import migrations, models

import campaigns.models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_rule_changes"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="deleted_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="invitation",
            name="accounts_made",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="invitation",
            name="expires_at",
            field=models.DateTimeField(default=campaigns.models.invitation_expiry),
        ),
        migrations.AddField(
            model_name="invitation",
            name="max_uses",
            field=models.PositiveSmallIntegerField(default=10),
        ),
        migrations.AddField(
            model_name="invitation",
            name="uses",
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
