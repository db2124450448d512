"""What each import of past posts did, so that it can be corrected or undone."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.models import Campaign, Member
from characters.models import Character
from posts.models import CastMember, Picture, Post, Scene

DIGEST_LENGTH = 16


class Import(models.Model):
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="imports", db_index=False)
    # The file's. The posts that Candil 0.1 imported are gathered in one with no name.
    name = models.CharField(max_length=255, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    casts = models.ManyToManyField(CastMember, related_name="+")
    pictures = models.ManyToManyField(Picture, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_import_per_key")]

    def __str__(self) -> str:
        return self.name or gettext("Earlier imports")


class ImportedScene(models.Model):
    """Where a title in the file went, even if the scene is renamed."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="scenes")
    # Folded.
    title = models.TextField()
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    made = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.title


class ImportedName(models.Model):
    """Whom a name in the file stood for. With no character, it is the narrator."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="names")
    # Folded.
    name = models.TextField()
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    made = models.BooleanField(default=False)
    # The players had not met this character before the import.
    stranger = models.BooleanField(default=False)
    # The seat that was kept for its player.
    seat = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name


class Origin(models.Model):
    """The row from which an import added or corrected a post. A post's last one is what a new file is compared with."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="origins")
    post = models.ForeignKey(Post, models.CASCADE, related_name="origins")
    corrects = models.BooleanField(default=False)

    # Digests, by which the row is known again. For a post that Candil 0.1 imported, `text` is its fingerprint.
    outside_id = models.CharField(max_length=DIGEST_LENGTH, blank=True)
    name = models.CharField(max_length=DIGEST_LENGTH, blank=True)
    text = models.CharField(max_length=DIGEST_LENGTH)
    typed_date = models.CharField(max_length=DIGEST_LENGTH, blank=True)
    # The texts of the rows above and below it in its scene.
    above = models.CharField(max_length=DIGEST_LENGTH, blank=True)
    below = models.CharField(max_length=DIGEST_LENGTH, blank=True)

    # What the row came to. Characters are given by key, with spaces between them.
    moment = models.DateTimeField()
    speaker = models.CharField(max_length=KEY_LENGTH, blank=True)
    private = models.BooleanField(default=False)
    readers = models.TextField(blank=True)
    # A digest of the readers of its passages.
    passages = models.CharField(max_length=DIGEST_LENGTH, blank=True)
    pictures = models.PositiveIntegerField(default=0)

    # The post's `Content` before a correction that changed more than its date.
    replaced = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"{self.post} from {self.source}"
