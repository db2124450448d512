import characters.wod.models.fields
import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Derangement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=80, verbose_name="name")),
                (
                    "dot",
                    models.PositiveSmallIntegerField(
                        default=None,
                        help_text="Regaining this dot cures it.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="dot of Morality",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wod_derangements",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "derangement",
                "verbose_name_plural": "derangements",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="ExtendedAction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("label", models.CharField(max_length=500, verbose_name="label")),
                ("traits", models.TextField(blank=True, editable=False)),
                ("bonus", models.IntegerField(default=0, verbose_name="modifier")),
                ("specialty", models.CharField(blank=True, max_length=80, verbose_name="specialty")),
                ("again", models.PositiveSmallIntegerField(default=10, editable=False)),
                ("needed", models.PositiveIntegerField(verbose_name="successes needed")),
                ("secret", models.BooleanField(default=False, verbose_name="secret difficulty")),
                ("unseen", models.BooleanField(default=False, editable=False)),
                ("total", models.PositiveIntegerField(default=0, verbose_name="successes so far")),
                ("allowed", models.PositiveIntegerField(verbose_name="rolls allowed")),
                ("made", models.PositiveIntegerField(default=0, verbose_name="rolls made")),
                ("minutes", models.PositiveIntegerField(default=60, verbose_name="minutes a roll")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="wod_tasks", to="characters.character"
                    ),
                ),
            ],
            options={
                "verbose_name": "extended action",
                "verbose_name_plural": "extended actions",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="ExtraTrait",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        max_length=80,
                        validators=[characters.wod.models.fields.not_a_standard_trait],
                        verbose_name="name",
                    ),
                ),
                (
                    "rating",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="dots",
                    ),
                ),
                (
                    "merit",
                    models.BooleanField(
                        default=False, help_text="Merits go from 1 to 5, and cost less.", verbose_name="merit"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wod_traits",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "merit or power",
                "verbose_name_plural": "merits and powers",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="HouseArmour",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "standard",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="Each point lowers one wound a step.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="standard rating",
                    ),
                ),
                (
                    "ballistic",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Each point turns one lethal wound from a firearm into bashing.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="ballistic rating",
                    ),
                ),
                (
                    "covers",
                    models.CharField(
                        choices=[
                            ("torso", "torso"),
                            ("arms", "torso and arms"),
                            ("limbs", "torso, arms and legs"),
                            ("all", "the whole body"),
                        ],
                        default="torso",
                        max_length=10,
                        verbose_name="covers",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wod_armours",
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "campaign's armour",
                "verbose_name_plural": "campaign's armours",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="HouseTrait",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        max_length=80,
                        validators=[characters.wod.models.fields.not_a_standard_trait],
                        verbose_name="name",
                    ),
                ),
                (
                    "merit",
                    models.BooleanField(
                        default=False, help_text="Merits go from 1 to 5, and cost less.", verbose_name="merit"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wod_traits",
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "campaign's trait",
                "verbose_name_plural": "campaign's traits",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="HouseWeapon",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "kind",
                    models.CharField(
                        choices=[("melee", "melee"), ("bow", "bow"), ("firearm", "firearm")],
                        default="melee",
                        max_length=10,
                        verbose_name="kind of weapon",
                    ),
                ),
                (
                    "damage",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Added to the successes of a hit.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="damage",
                    ),
                ),
                (
                    "wound",
                    models.CharField(
                        choices=characters.wod.models.fields.wounds,
                        default="X",
                        max_length=1,
                        verbose_name="kind of wound",
                    ),
                ),
                (
                    "again",
                    models.PositiveSmallIntegerField(
                        choices=[(10, "10-again"), (9, "9-again"), (8, "8-again")],
                        default=10,
                        verbose_name="extra dice",
                    ),
                ),
                (
                    "piercing",
                    models.BooleanField(default=False, help_text="It skips standard armour.", verbose_name="piercing"),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wod_weapons",
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "campaign's weapon",
                "verbose_name_plural": "campaign's weapons",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Injury",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "description",
                    models.CharField(
                        blank=True,
                        help_text="Time never heals it: delete it when it is mended.",
                        max_length=200,
                        verbose_name="description",
                    ),
                ),
                (
                    "wound",
                    models.CharField(
                        choices=characters.wod.models.fields.wounds, max_length=1, verbose_name="kind of wound"
                    ),
                ),
                ("weapon", models.CharField(blank=True, max_length=80, verbose_name="weapon")),
                (
                    "zone",
                    models.CharField(
                        blank=True,
                        choices=characters.wod.models.fields.zones,
                        max_length=10,
                        verbose_name="part of the body",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wod_injuries",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "severe injury",
                "verbose_name_plural": "severe injuries",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Sheet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("concept", models.CharField(blank=True, max_length=200, verbose_name="concept")),
                (
                    "template",
                    models.CharField(
                        choices=[("mortal", "Mortal"), ("mage", "Mage"), ("other", "Another kind of being")],
                        default="mortal",
                        help_text="A mage's Morality is called Wisdom. Give any being its powers as extra traits.",
                        max_length=10,
                        verbose_name="kind of being",
                    ),
                ),
                (
                    "virtue",
                    models.CharField(
                        blank=True, choices=characters.wod.models.fields.virtues, max_length=12, verbose_name="Virtue"
                    ),
                ),
                (
                    "vice",
                    models.CharField(
                        blank=True, choices=characters.wod.models.fields.vices, max_length=12, verbose_name="Vice"
                    ),
                ),
                (
                    "intelligence",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Intelligence",
                    ),
                ),
                (
                    "wits",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Wits",
                    ),
                ),
                (
                    "resolve",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Resolve",
                    ),
                ),
                (
                    "strength",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Strength",
                    ),
                ),
                (
                    "dexterity",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Dexterity",
                    ),
                ),
                (
                    "stamina",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Stamina",
                    ),
                ),
                (
                    "presence",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Presence",
                    ),
                ),
                (
                    "manipulation",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Manipulation",
                    ),
                ),
                (
                    "composure",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Composure",
                    ),
                ),
                (
                    "academics",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Academics",
                    ),
                ),
                (
                    "science",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Science",
                    ),
                ),
                (
                    "computer",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Computer",
                    ),
                ),
                (
                    "investigation",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Investigation",
                    ),
                ),
                (
                    "medicine",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Medicine",
                    ),
                ),
                (
                    "occult",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Occult",
                    ),
                ),
                (
                    "crafts",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Crafts",
                    ),
                ),
                (
                    "politics",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Politics",
                    ),
                ),
                (
                    "weaponry",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Weaponry",
                    ),
                ),
                (
                    "firearms",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Firearms",
                    ),
                ),
                (
                    "athletics",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Athletics",
                    ),
                ),
                (
                    "drive",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Drive",
                    ),
                ),
                (
                    "larceny",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Larceny",
                    ),
                ),
                (
                    "brawl",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Brawl",
                    ),
                ),
                (
                    "stealth",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Stealth",
                    ),
                ),
                (
                    "survival",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Survival",
                    ),
                ),
                (
                    "streetwise",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Streetwise",
                    ),
                ),
                (
                    "empathy",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Empathy",
                    ),
                ),
                (
                    "expression",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Expression",
                    ),
                ),
                (
                    "intimidation",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Intimidation",
                    ),
                ),
                (
                    "persuasion",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Persuasion",
                    ),
                ),
                (
                    "socialize",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Socialize",
                    ),
                ),
                (
                    "subterfuge",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Subterfuge",
                    ),
                ),
                (
                    "animal_ken",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Animal Ken",
                    ),
                ),
                (
                    "size",
                    models.PositiveSmallIntegerField(
                        default=5,
                        help_text="An adult is 5. Health is Stamina plus Size.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="Size",
                    ),
                ),
                (
                    "morality",
                    models.PositiveSmallIntegerField(
                        default=7,
                        help_text="At 0 you take the character over. Regaining a dot cures the derangement tied to it.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="Morality",
                    ),
                ),
                (
                    "willpower",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="At most Resolve plus Composure.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="Willpower left",
                    ),
                ),
                (
                    "armour",
                    models.CharField(
                        blank=True,
                        help_text="One that the rules or the campaign list, such as kevlar, or a rating such as 1/3.",
                        max_length=80,
                        verbose_name="armour",
                    ),
                ),
                (
                    "health",
                    models.CharField(
                        blank=True,
                        help_text="/ is bashing, X lethal and * aggravated. Marks that do not fit worsen the others.",
                        max_length=55,
                        validators=[
                            django.core.validators.RegexValidator("\\A[/X*]*\\Z", "Mark each wound with /, X or *.")
                        ],
                        verbose_name="wounds",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("ok", "On their feet"),
                            ("reeling", "Reeling"),
                            ("unconscious", "Unconscious"),
                            ("dying", "In a coma, bleeding"),
                            ("stable", "In a coma, stable"),
                            ("dead", "Dead"),
                        ],
                        default="ok",
                        help_text="It follows the last box. You only choose between reeling and unconscious, or bleeding and stable.",
                        max_length=12,
                        verbose_name="state",
                    ),
                ),
                (
                    "care",
                    models.CharField(
                        choices=[("none", "No care"), ("first-aid", "First aid"), ("hospital", "Hospital")],
                        default="none",
                        max_length=10,
                        verbose_name="care",
                    ),
                ),
                ("progress", models.CharField(default="0", editable=False, max_length=60)),
                ("clock", models.PositiveBigIntegerField(default=0, editable=False)),
                ("vice_at", models.PositiveBigIntegerField(editable=False, null=True)),
                ("vice_scene", models.CharField(blank=True, editable=False, max_length=10)),
                ("virtue_at", models.PositiveBigIntegerField(editable=False, null=True)),
                (
                    "guard",
                    models.CharField(
                        blank=True,
                        choices=characters.wod.models.fields.resistances,
                        help_text="It counts 2 higher the next time that it resists.",
                        max_length=12,
                        verbose_name="guard",
                    ),
                ),
                (
                    "stance",
                    models.CharField(
                        choices=[
                            ("none", "No stance"),
                            ("all-out", "All-out attack"),
                            ("dodge", "Dodging"),
                            ("run", "Running"),
                        ],
                        default="none",
                        max_length=10,
                        verbose_name="stance",
                    ),
                ),
                ("dodge_willpower", models.BooleanField(default=False, editable=False)),
                (
                    "aim",
                    models.PositiveSmallIntegerField(
                        default=0,
                        editable=False,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(3),
                        ],
                        verbose_name="aim",
                    ),
                ),
                ("prone", models.BooleanField(default=False, verbose_name="prone")),
                ("ran", models.BooleanField(default=False, editable=False)),
                ("spent_willpower", models.BooleanField(default=False, editable=False)),
                ("wear", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "aim_at",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="wod_sheet", to="characters.character"
                    ),
                ),
                (
                    "held_by",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "holds",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "sheet",
                "verbose_name_plural": "sheets",
            },
        ),
        migrations.CreateModel(
            name="Specialty",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "skill",
                    models.CharField(choices=characters.wod.models.fields.skills, max_length=20, verbose_name="skill"),
                ),
                ("name", models.CharField(max_length=80, verbose_name="specialty")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wod_specialties",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "specialty",
                "verbose_name_plural": "specialties",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="WaitingHelp",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("dice", models.SmallIntegerField(verbose_name="dice")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="wod_helps", to="characters.character"
                    ),
                ),
                (
                    "helper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                        verbose_name="helper",
                    ),
                ),
            ],
            options={
                "verbose_name": "waiting help",
                "verbose_name_plural": "waiting help",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Weapon",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "damage",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Added to the successes of a hit.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="damage",
                    ),
                ),
                (
                    "wound",
                    models.CharField(
                        choices=characters.wod.models.fields.wounds,
                        default="X",
                        max_length=1,
                        verbose_name="kind of wound",
                    ),
                ),
                (
                    "again",
                    models.PositiveSmallIntegerField(
                        choices=[(10, "10-again"), (9, "9-again"), (8, "8-again")],
                        default=10,
                        verbose_name="extra dice",
                    ),
                ),
                (
                    "piercing",
                    models.BooleanField(default=False, help_text="It skips standard armour.", verbose_name="piercing"),
                ),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[("melee", "melee"), ("bow", "bow"), ("firearm", "firearm")],
                        help_text="Leave it empty for a weapon that the rules or the campaign list: its figures are then theirs.",
                        max_length=10,
                        verbose_name="kind of weapon",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wod_weapons",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "weapon",
                "verbose_name_plural": "weapons",
                "ordering": ["pk"],
            },
        ),
    ]
