import campaigns.ids
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("ledger", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=campaigns.ids.new_key, editable=False, max_length=10)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Being made"),
                            ("submitted", "Waiting for approval"),
                            ("active", "In play"),
                            ("retired", "Retired"),
                        ],
                        default="active",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("npc", models.BooleanField(default=False, verbose_name="non-player character")),
                ("seized", models.BooleanField(default=False, verbose_name="in the game master's hands")),
                ("xp", models.PositiveIntegerField(default=0, verbose_name="experience")),
                (
                    "alias",
                    models.CharField(
                        blank=True,
                        help_text="Players see this name until you clear it.",
                        max_length=80,
                        verbose_name="alias",
                    ),
                ),
                (
                    "known",
                    models.BooleanField(
                        default=False,
                        help_text="It becomes known by itself when it appears in a post.",
                        verbose_name="known to the players",
                    ),
                ),
                ("sheet_open", models.BooleanField(default=False, verbose_name="everyone may read its sheet")),
                ("portrait", models.ImageField(blank=True, upload_to="portraits", verbose_name="portrait")),
                ("description", models.TextField(blank=True, max_length=20000, verbose_name="description")),
                ("background", models.TextField(blank=True, max_length=20000, verbose_name="background")),
                ("gear", models.TextField(blank=True, max_length=20000, verbose_name="gear")),
                ("gm_notes", models.TextField(blank=True, max_length=20000, verbose_name="game master's notes")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
                (
                    "known_to",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.audience",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="characters",
                        to="campaigns.member",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "character",
                "verbose_name_plural": "characters",
            },
        ),
        migrations.CreateModel(
            name="Counter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("value", models.PositiveIntegerField(default=0, verbose_name="points left")),
                ("maximum", models.PositiveIntegerField(default=10, verbose_name="maximum")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="counters", to="characters.character"
                    ),
                ),
            ],
            options={
                "verbose_name": "counter",
                "verbose_name_plural": "counters",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("answers", models.JSONField(default=dict)),
                ("sent_back", models.BooleanField(default=False)),
                ("note", models.TextField(blank=True)),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="draft", to="characters.character"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ExperienceRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=campaigns.ids.new_key, editable=False, max_length=10)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("what", models.CharField(max_length=200)),
                ("label", models.CharField(max_length=200)),
                ("name", models.CharField(blank=True, max_length=200)),
                ("rated", models.BooleanField(default=True)),
                ("before", models.PositiveIntegerField()),
                ("after", models.PositiveIntegerField()),
                ("cost", models.PositiveIntegerField()),
                ("reason", models.TextField(blank=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("approved", "Approved"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.member"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="experience_requests",
                        to="characters.character",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="ledger.event"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Language",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, verbose_name="language")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="languages", to="characters.character"
                    ),
                ),
            ],
            options={
                "verbose_name": "language",
                "verbose_name_plural": "languages",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Offer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=campaigns.ids.new_key, max_length=10)),
                ("tag", models.TextField()),
                ("heading", models.JSONField()),
                ("open", models.BooleanField(default=True)),
                (
                    "answer",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="ledger.event"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="offers", to="ledger.event"
                    ),
                ),
                (
                    "to",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="offers",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="PlayerNotes",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(blank=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.member"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="player_notes",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_character_per_key"),
        ),
        migrations.AddIndex(
            model_name="offer",
            index=models.Index(condition=models.Q(("open", True)), fields=["event"], name="open_offers"),
        ),
        migrations.AddConstraint(
            model_name="playernotes",
            constraint=models.UniqueConstraint(fields=("character", "by"), name="one_notebook_per_player"),
        ),
    ]
