from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from characters.roster import Roster
from chronicle import access
from posts.models import Post, Scene, Voice


@dataclass(frozen=True)
class PostLink:
    """What a list of search results or bookmarks shows of a post, with its address."""

    post: Post
    scene: Scene
    name: str
    portrait: str | None
    url: str


def post_link(viewer: Viewer, post: Post) -> PostLink:
    """The post must have been read through `access`: nothing is checked here."""
    roster = Roster.of(viewer)
    scene = next(scene for scene in access.scenes(viewer) if scene.pk == post.scene_id)
    url = reverse("posts:post", args=[viewer.campaign.key, scene.key, post.key])
    if post.character_id:
        key = roster.by_pk[post.character_id].key
        return PostLink(post, scene, roster.name(key) or _("Someone"), roster.portrait_url(key), url)
    return PostLink(post, scene, _("Narrator") if post.voice == Voice.NARRATOR else post.author.name, None, url)
