from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.access import Viewer, require_member
from campaigns.views import campaign_view
from posts import access, unread
from posts.models import Post, Scene
from posts.reading import paging
from posts.unread.queries import unread_posts


def is_looked_at(request: HttpRequest) -> bool:
    """A page that the browser fetches ahead of time has not been read. Nor does a hidden tab poll: see scene.js."""
    return request.method != "HEAD" and "HTTP_SEC_PURPOSE" not in request.META


def mark_shown(request: HttpRequest, viewer: Viewer, scene: Scene, posts: Sequence[Post]) -> unread.UnreadPosition:
    return unread.read(viewer, scene, posts, delivered=is_looked_at(request))


def bounds_in(request: HttpRequest) -> list[str]:
    """What was unread when the form was drawn."""
    return request.POST.get("up_to", "").replace("\0", "").split()


@never_cache
@campaign_view
def first(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    if post := unread.first_unread(viewer, scene):
        line = "unread" if post == unread_posts(viewer, scene).first() else f"new-{post.key}"
        return redirect(paging.url_of(viewer, scene, post).partition("#")[0] + f"#{line}")
    last = access.posts(viewer, scene).last()
    return redirect(paging.url_of(viewer, scene, last) if last else scene)


@require_POST
@campaign_view
def mark(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    require_member(viewer)
    scene = access.scene_or_404(viewer, scene_key)
    if not (key := request.POST.get("unread_from", "").replace("\0", "")):
        unread.mark_read_up_to([viewer], bounds_in(request))
        return redirect(scene)
    unread.mark_unread_from(viewer, scene, access.post_or_404(viewer, scene, key))
    messages.success(request, _("“%(scene)s” is unread from that post on.") % {"scene": scene})
    # Going back to the scene would read it again.
    return redirect(viewer.campaign)


@require_POST
@campaign_view
def mark_all(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require_member(viewer)
    unread.mark_read_up_to([viewer], bounds_in(request))
    return redirect(viewer.campaign)
