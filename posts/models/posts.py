from django.db import models
from django.utils import timezone

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.ledger.models import Event
from campaigns.models import Audience, Member
from characters.models import Character
from posts.models.scenes import Scene

# The `digest` of a post that was imported from another site.
MOVED_IN = "moved-in"


class Voice(models.TextChoices):
    CHARACTER = "character"
    NARRATOR = "narrator"
    ONESELF = "self"
    # A lone card: a post with no prose, which only holds a card's place in the scene.
    NONE = "none"


class Post(models.Model):
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="posts", db_index=False)
    # Below zero for an imported post, by its date.
    sequence = models.BigIntegerField()
    # A private post has no number, and is shown on the page of the public post before it. Only importing the scene's
    # past changes either field, so pages are the same for all readers and give nothing away.
    number = models.PositiveIntegerField(null=True)
    page = models.PositiveIntegerField()

    author = models.ForeignKey(Member, models.RESTRICT, related_name="posts")
    voice = models.CharField(max_length=10, choices=Voice.choices)
    character = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="posts")
    created_at = models.DateTimeField(default=timezone.now)

    # `audience` reads the prose. `reach` reads any part, such as a passage or a card; others never see the post.
    audience = models.ForeignKey(Audience, models.RESTRICT, null=True, related_name="+", db_index=False)
    reach = models.ForeignKey(Audience, models.RESTRICT, null=True, related_name="+", db_index=False)

    text = models.TextField(blank=True)
    # The edition of the tag language that its text is read in. The default is for posts from before there were two.
    edition = models.PositiveSmallIntegerField(default=1)
    # The same for every reader: passages and cards are placeholders.
    html = models.TextField(blank=True)
    plain = models.TextField(blank=True)

    edited = models.BooleanField(default=False)
    edited_for = models.ForeignKey(Audience, models.RESTRICT, null=True, related_name="+", db_index=False)
    deleted = models.BooleanField(default=False)

    # The draft's one-use key, and a digest of the text that spent it.
    draft_key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    digest = models.CharField(max_length=16, blank=True)

    class Meta:
        ordering = ["sequence"]
        constraints = [
            models.UniqueConstraint(fields=["scene", "key"], name="one_post_per_key"),
            models.UniqueConstraint(fields=["scene", "sequence"], name="one_post_per_place"),
            models.UniqueConstraint(fields=["scene", "author", "draft_key"], name="one_post_per_draft"),
        ]
        indexes = [
            models.Index(fields=["scene", "page", "sequence"], name="posts_by_page"),
            models.Index(fields=["scene", "created_at"], name="posts_by_date"),
            models.Index(fields=["scene", "character", "sequence"], name="posts_by_character"),
        ]

    def __str__(self) -> str:
        return self.key


class Passage(models.Model):
    """A secret part of a post."""

    class Kind(models.TextChoices):
        PRIVATE = "private"
        NOTICE = "notice"
        LANGUAGE = "language"

    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    post = models.ForeignKey(Post, models.CASCADE, related_name="passages")
    slot = models.CharField(max_length=10)
    parent = models.CharField(max_length=10, blank=True)
    kind = models.CharField(max_length=10, choices=Kind.choices)
    argument = models.TextField(blank=True)
    audience = models.ForeignKey(Audience, models.RESTRICT, null=True, related_name="+", db_index=False)
    html = models.TextField(blank=True)
    plain = models.TextField(blank=True)
    inline = models.BooleanField(default=False)
    has_content = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.key


class Card(models.Model):
    """Where an event is shown. A reader who may see the event but not its passage finds it at the end of the post."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="cards")
    event = models.ForeignKey(Event, models.CASCADE, related_name="cards")
    slot = models.CharField(max_length=10, blank=True)
    # This card only quotes a roll, whose own card is in another post.
    quoted = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["event"], condition=models.Q(quoted=False), name="one_card_per_event")
        ]

    def __str__(self) -> str:
        return str(self.event)


class Version(models.Model):
    """A post's text before an edit or its deletion. Only its author and the GM read these."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="versions")
    text = models.TextField()
    replaced_by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    replaced_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.post} until {self.replaced_at}"
