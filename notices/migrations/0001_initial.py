import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("campaigns", "0001_initial"),
        ("posts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Address",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("asked_at", models.DateTimeField(null=True)),
                ("blocked", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Cursor",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                ("sequence", models.BigIntegerField(default=0)),
                ("turn", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Mailbox",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="mailbox",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("choices", models.JSONField(default=dict)),
                ("digest_hour", models.PositiveSmallIntegerField(default=8)),
                ("stopped", models.BooleanField(default=False)),
                ("language", models.CharField(blank=True, max_length=8)),
                ("asked", models.EmailField(blank=True, max_length=254)),
                ("confirmed", models.EmailField(blank=True, max_length=254)),
                ("quiet_until", models.DateTimeField(null=True)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("refusals", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("pause", "Pause"),
                            ("reminder", "Reminder"),
                            ("move", "Move"),
                            ("stood_in", "Stood In"),
                            ("mention", "Mention"),
                            ("secret", "Secret"),
                            ("reveal", "Reveal"),
                            ("character_waiting", "Character Waiting"),
                            ("character_answered", "Character Answered"),
                            ("request_waiting", "Request Waiting"),
                            ("request_answered", "Request Answered"),
                            ("posts", "Posts"),
                        ],
                        max_length=20,
                    ),
                ),
                ("source", models.BigIntegerField()),
                ("sequence", models.BigIntegerField(null=True)),
                ("mark", models.BigIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seen", models.BooleanField(default=False)),
                ("mail_due", models.DateTimeField(db_index=True, null=True)),
                ("mailed_at", models.DateTimeField(null=True)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="posts.scene"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("seen", False)), fields=["member"], name="unseen_notices"),
                    models.Index(fields=["kind"], name="notices_by_kind"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("member", "kind", "source"), name="one_notice_per_source")
                ],
            },
        ),
    ]
