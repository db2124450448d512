from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.models import Audience, Campaign
from characters.models import Character

POSTS_A_PAGE = 25


def page_of(number: int) -> int:
    return max(number - 1, 0) // POSTS_A_PAGE + 1


class Chapter(models.Model):
    """A run of scenes. They are kept together in the campaign's order, which is therefore the chapters' too.

    It exists for whoever reads one of its scenes.
    """

    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chapters", db_index=False)
    title = models.CharField(_("title"), max_length=150)
    recap = models.TextField(blank=True)
    # A recap holds no secrets, so this is all of it for every reader.
    recap_html = models.TextField(blank=True, editable=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_chapter_per_key")]

    def __str__(self) -> str:
        return self.title


class Scene(models.Model):
    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    title = models.CharField(_("title"), max_length=150)
    summary = models.TextField(_("summary"), max_length=1000, blank=True)
    position = models.IntegerField(default=0)
    chapter = models.ForeignKey(Chapter, models.SET_NULL, null=True, blank=True, related_name="scenes")
    closed = models.BooleanField(default=False)
    out_of_character = models.BooleanField(default=False)
    # Out of time: anyone may act in it, unhurt, and nothing in it changes a sheet.
    flashback = models.BooleanField(default=False)
    # It stays set when the map is put away, since a void may bring it back. Other scenes then need no query to tell.
    has_had_map = models.BooleanField(default=False, editable=False)
    # Every player character in play is in its cast, those made later too.
    whole_party = models.BooleanField(default=True)
    # A private scene's audience is its cast.
    audience = models.ForeignKey(Audience, models.RESTRICT, null=True, related_name="+")
    # How many posts have held something for the whole scene. Written only under the campaign's lock.
    numbered = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_scene_per_key")]

    def __str__(self) -> str:
        return gettext("Out of character") if self.out_of_character else self.title

    def get_absolute_url(self) -> str:
        return reverse("posts:scene", args=[self.campaign.key, self.key])

    @property
    def private(self) -> bool:
        return self.audience_id is not None

    @property
    def last_page(self) -> int:
        return page_of(self.numbered)


class CastMember(models.Model):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="cast")
    character = models.ForeignKey(Character, models.CASCADE, related_name="parts")
    # In a private scene, the campaign's sequence from which her player reads it.
    since = models.BigIntegerField(default=0)
    # Someone whom the players know, and who came into the scene out of their sight on its map.
    unseen = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["scene", "character"], name="once_in_a_cast")]

    def __str__(self) -> str:
        return f"{self.character} in {self.scene}"
