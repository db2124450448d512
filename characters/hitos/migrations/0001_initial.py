import campaigns.ids
import characters.hitos.models.gear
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
            name="Aspect",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("hito", "Hito"), ("complication", "Complication"), ("temporary", "Temporary aspect")],
                        default="hito",
                        max_length=12,
                        verbose_name="kind",
                    ),
                ),
                ("text", models.CharField(max_length=200, verbose_name="aspect")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hitos_aspects",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "aspect",
                "verbose_name_plural": "aspects",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Cult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=campaigns.ids.new_key, editable=False, max_length=10)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "concept",
                    models.CharField(
                        blank=True, help_text="What it is, in one phrase.", max_length=200, verbose_name="concept"
                    ),
                ),
                (
                    "motivation",
                    models.CharField(
                        blank=True, help_text="What it is after.", max_length=200, verbose_name="motivation"
                    ),
                ),
                (
                    "resources",
                    models.PositiveSmallIntegerField(
                        default=5,
                        help_text="Money, places and equipment.",
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="Resources",
                    ),
                ),
                (
                    "influence",
                    models.PositiveSmallIntegerField(
                        default=5,
                        help_text="The doors that open to it.",
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="Influence",
                    ),
                ),
                (
                    "knowledge",
                    models.PositiveSmallIntegerField(
                        default=5,
                        help_text="What it knows of the hidden.",
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="Knowledge",
                    ),
                ),
                (
                    "size",
                    models.PositiveSmallIntegerField(
                        default=5,
                        help_text="How many answer its call.",
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="Size",
                    ),
                ),
                (
                    "open",
                    models.BooleanField(
                        default=True,
                        help_text="If not, they cannot join it, and see it only once a player character is a member.",
                        verbose_name="open to the players",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cults",
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "cult",
                "verbose_name_plural": "cults",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="CultHito",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(max_length=200, verbose_name="hito")),
                (
                    "cult",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="hitos", to="hitos.cult"
                    ),
                ),
            ],
            options={
                "verbose_name": "hito",
                "verbose_name_plural": "hitos",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="ExhaustedAspect",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(max_length=200, verbose_name="aspect")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hitos_exhausted",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "exhausted aspect",
                "verbose_name_plural": "exhausted aspects",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Help",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("bonus", models.SmallIntegerField(verbose_name="bonus")),
                ("event", models.CharField(blank=True, editable=False, max_length=10)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hitos_help",
                        to="characters.character",
                    ),
                ),
                (
                    "helper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                        verbose_name="given by",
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
            name="HouseProtection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "rd",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="damage reduction",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hitos_protections",
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "campaign's protection",
                "verbose_name_plural": "campaign's protections",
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
                        choices=characters.hitos.models.gear.weapon_classes, max_length=10, verbose_name="weapon class"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hitos_weapons",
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
            name="Mark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("change", models.SmallIntegerField(default=1, verbose_name="points gained or lost")),
                ("level", models.PositiveSmallIntegerField(default=1, verbose_name="Degeneration reached")),
                (
                    "cause",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("lore", "Forbidden lore or power"),
                            ("strain", "Straining a power"),
                            ("contact", "Contact with what lies beyond"),
                        ],
                        max_length=10,
                        verbose_name="cause",
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=500, verbose_name="what happened")),
                (
                    "side",
                    models.CharField(
                        blank=True,
                        choices=[("body", "Body"), ("mind", "Mind")],
                        max_length=4,
                        verbose_name="body or mind",
                    ),
                ),
                ("description", models.CharField(blank=True, max_length=500, verbose_name="the mark it leaves")),
                ("secret", models.BooleanField(default=False, verbose_name="only the game master reads it")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hitos_marks",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "mark of Degeneration",
                "verbose_name_plural": "marks of Degeneration",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Protection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "rd",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        default=None,
                        help_text="Leave it empty for one that the rules or the campaign already list.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="damage reduction",
                    ),
                ),
                ("worn", models.BooleanField(default=True, verbose_name="being worn")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hitos_protections",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "protection",
                "verbose_name_plural": "protections",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Sheet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "concept",
                    models.CharField(
                        blank=True,
                        help_text="Who the character is, in one phrase. It is an aspect.",
                        max_length=200,
                        verbose_name="concept",
                    ),
                ),
                (
                    "quote",
                    models.CharField(
                        blank=True,
                        help_text="Something that the character would say. It is an aspect.",
                        max_length=200,
                        verbose_name="quote",
                    ),
                ),
                (
                    "fortitude",
                    models.PositiveSmallIntegerField(
                        default=5, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name="Fortitude"
                    ),
                ),
                (
                    "fortitude_descriptor",
                    models.CharField(blank=True, max_length=200, verbose_name="Fortitude descriptor"),
                ),
                (
                    "reflexes",
                    models.PositiveSmallIntegerField(
                        default=5, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name="Reflexes"
                    ),
                ),
                (
                    "reflexes_descriptor",
                    models.CharField(blank=True, max_length=200, verbose_name="Reflexes descriptor"),
                ),
                (
                    "willpower",
                    models.PositiveSmallIntegerField(
                        default=5, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name="Willpower"
                    ),
                ),
                (
                    "willpower_descriptor",
                    models.CharField(blank=True, max_length=200, verbose_name="Willpower descriptor"),
                ),
                (
                    "intellect",
                    models.PositiveSmallIntegerField(
                        default=5, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name="Intellect"
                    ),
                ),
                (
                    "intellect_descriptor",
                    models.CharField(blank=True, max_length=200, verbose_name="Intellect descriptor"),
                ),
                (
                    "fitness",
                    models.PositiveSmallIntegerField(
                        default=5, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name="Fitness"
                    ),
                ),
                ("fitness_descriptor", models.CharField(blank=True, max_length=200, verbose_name="Fitness descriptor")),
                (
                    "combat",
                    models.PositiveSmallIntegerField(
                        default=5, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name="Combat"
                    ),
                ),
                ("combat_descriptor", models.CharField(blank=True, max_length=200, verbose_name="Combat descriptor")),
                (
                    "interaction",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="Interaction",
                    ),
                ),
                (
                    "interaction_descriptor",
                    models.CharField(blank=True, max_length=200, verbose_name="Interaction descriptor"),
                ),
                (
                    "perception",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="Perception",
                    ),
                ),
                (
                    "perception_descriptor",
                    models.CharField(blank=True, max_length=200, verbose_name="Perception descriptor"),
                ),
                (
                    "subterfuge",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="Subterfuge",
                    ),
                ),
                (
                    "subterfuge_descriptor",
                    models.CharField(blank=True, max_length=200, verbose_name="Subterfuge descriptor"),
                ),
                (
                    "culture",
                    models.PositiveSmallIntegerField(
                        default=5, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name="Culture"
                    ),
                ),
                ("culture_descriptor", models.CharField(blank=True, max_length=200, verbose_name="Culture descriptor")),
                (
                    "profession",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="Profession",
                    ),
                ),
                (
                    "profession_descriptor",
                    models.CharField(blank=True, max_length=200, verbose_name="Profession descriptor"),
                ),
                (
                    "occultism",
                    models.PositiveSmallIntegerField(
                        default=5, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name="Occultism"
                    ),
                ),
                (
                    "occultism_descriptor",
                    models.CharField(blank=True, max_length=200, verbose_name="Occultism descriptor"),
                ),
                ("drama", models.PositiveBigIntegerField(default=5, verbose_name="Drama")),
                (
                    "degeneration",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="At 10 the character becomes the game master's.",
                        validators=[django.core.validators.MaxValueValidator(10)],
                        verbose_name="Degeneration",
                    ),
                ),
                (
                    "defense",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        default=None,
                        help_text="Leave it empty to use the formula.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="base Defense",
                    ),
                ),
                (
                    "rd",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Hide or shell. What is worn adds to it.",
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="own damage reduction",
                    ),
                ),
                (
                    "unaware",
                    models.BooleanField(
                        default=False, help_text="−3 Defense until its first action in a fight.", verbose_name="unaware"
                    ),
                ),
                ("wounds", models.PositiveIntegerField(default=0, verbose_name="Resistance lost")),
                (
                    "consolidated",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="The part of the loss that first aid cannot treat.",
                        verbose_name="consolidated points",
                    ),
                ),
                ("dead", models.BooleanField(default=False, verbose_name="dead")),
                (
                    "body_clock",
                    models.PositiveIntegerField(
                        default=0, help_text="Minutes of rest towards the next recovery.", verbose_name="body's rest"
                    ),
                ),
                ("body_version", models.PositiveIntegerField(default=0, editable=False)),
                ("stress", models.PositiveIntegerField(default=0, verbose_name="Sanity lost")),
                ("unconscious", models.BooleanField(default=False, verbose_name="unconscious")),
                ("mind_lost", models.BooleanField(default=False, verbose_name="mind lost for good")),
                (
                    "mind_clock",
                    models.PositiveIntegerField(
                        default=0, help_text="Minutes of rest towards the next recovery.", verbose_name="mind's rest"
                    ),
                ),
                ("mind_version", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hitos_sheet",
                        to="characters.character",
                    ),
                ),
                (
                    "cult",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="sheets",
                        to="hitos.cult",
                        verbose_name="cult",
                    ),
                ),
            ],
            options={
                "verbose_name": "sheet",
                "verbose_name_plural": "sheets",
            },
        ),
        migrations.CreateModel(
            name="Weapon",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=characters.hitos.models.gear.weapon_classes,
                        help_text="Leave it empty for one that the rules or the campaign already list.",
                        max_length=10,
                        verbose_name="weapon class",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hitos_weapons",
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
        migrations.CreateModel(
            name="ArcaneSkill",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        help_text="One power, or one family of spells.", max_length=80, verbose_name="name"
                    ),
                ),
                (
                    "rating",
                    models.PositiveSmallIntegerField(
                        default=1, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name="rating"
                    ),
                ),
                ("descriptor", models.CharField(blank=True, max_length=200, verbose_name="descriptor")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hitos_arcane",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "arcane skill",
                "verbose_name_plural": "arcane skills",
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("character", "name"), name="one_arcane_skill_per_name")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="cult",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_cult_per_key"),
        ),
    ]
