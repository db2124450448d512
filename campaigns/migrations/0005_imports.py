import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_absences")]

    operations = [
        migrations.AddField("campaign", "importing_at", models.DateTimeField(blank=True, editable=False, null=True)),
        migrations.AddField("member", "kept_for", models.CharField(blank=True, editable=False, max_length=150)),
        migrations.AddField(
            "invitation",
            "seat",
            models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.member"
            ),
        ),
    ]
