import campaigns.ids
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0005_replaced_gms'),
        ('characters', '0005_reason_codes'),
        ('posts', '0003_what_is_new'),
    ]

    operations = [
        migrations.CreateModel(
            name='Import',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=campaigns.ids.new_key, max_length=10)),
                ('name', models.CharField(blank=True, max_length=255)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='imports', to='campaigns.campaign')),
                ('casts', models.ManyToManyField(related_name='+', to='posts.castmember')),
                ('pictures', models.ManyToManyField(related_name='+', to='posts.picture')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='ImportedName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField()),
                ('made', models.BooleanField(default=False)),
                ('stranger', models.BooleanField(default=False)),
                ('character', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character')),
                ('seat', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.member')),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='names', to='transfer.import')),
            ],
        ),
        migrations.CreateModel(
            name='ImportedScene',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.TextField()),
                ('made', models.BooleanField(default=False)),
                ('scene', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='posts.scene')),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='scenes', to='transfer.import')),
            ],
        ),
        migrations.CreateModel(
            name='Origin',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('corrects', models.BooleanField(default=False)),
                ('outside_id', models.CharField(blank=True, max_length=16)),
                ('name', models.CharField(blank=True, max_length=16)),
                ('text', models.CharField(max_length=16)),
                ('typed_date', models.CharField(blank=True, max_length=16)),
                ('above', models.CharField(blank=True, max_length=16)),
                ('below', models.CharField(blank=True, max_length=16)),
                ('moment', models.DateTimeField()),
                ('speaker', models.CharField(blank=True, max_length=10)),
                ('private', models.BooleanField(default=False)),
                ('readers', models.TextField(blank=True)),
                ('passages', models.CharField(blank=True, max_length=16)),
                ('pictures', models.PositiveIntegerField(default=0)),
                ('replaced', models.JSONField(null=True)),
                ('post', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='origins', to='posts.post')),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='origins', to='transfer.import')),
            ],
        ),
        migrations.AddConstraint(
            model_name='import',
            constraint=models.UniqueConstraint(fields=('campaign', 'key'), name='one_import_per_key'),
        ),
    ]
