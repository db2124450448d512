from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_invitations_made_so_far"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="replaced_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
    ]
