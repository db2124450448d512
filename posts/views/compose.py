"""Previewing and publishing a post."""

from dataclasses import replace
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ids import new_key
from campaigns.views import campaign_view
from posts import access, markup
from posts.actions.publish import publish
from posts.composer import PostForm
from posts.models import Scene
from posts.reading import paging
from posts.views.composing import composer_context, hold
from posts.views.read import news_context, render_scene
from posts.writing.draft import PostRefused, Writing
from posts.writing.plan import plan_post
from posts.writing.preview import preview_html
from rules.dice import SystemDice


@require_POST
def reply(request: HttpRequest, campaign_key: str, scene_key: str) -> HttpResponseBase:
    if request.user.is_authenticated:
        return _reply(request, campaign_key, scene_key=scene_key)
    # The sign-in ran out while they wrote.
    hold(request, scene_key, PostForm(request.POST).writing())
    response = redirect_to_login(reverse("posts:scene", args=[campaign_key, scene_key]) + "#composer")
    return HttpResponseClientRedirect(response.url) if request.htmx else response  # type: ignore[attr-defined]


@campaign_view
def _reply(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    campaign_access.require_member(viewer)
    scene = access.scene_or_404(viewer, scene_key)
    writing = PostForm(request.POST).writing()
    if (as_text := request.POST.get("as_text", "")).isdecimal():
        return _preview(request, viewer, scene, replace(writing, text=markup.escape_at(writing.text, int(as_text[:9]))))
    if "preview" in request.POST:
        return _preview(request, viewer, scene, writing)
    try:
        post = publish(viewer, scene, writing, dice=SystemDice())
    except PostRefused as refused:
        if any(mistake.code == "post.key_spent" for mistake in refused.mistakes):
            writing = replace(writing, key=new_key())
        return _respond(request, viewer, scene, writing, mistakes=refused.mistakes, doubts=refused.doubts)
    if not request.htmx:  # type: ignore[attr-defined]
        return redirect(paging.url_of(viewer, scene, post))
    return _respond(request, viewer, scene, Writing("", writing.voice, writing.to))


def _preview(request: HttpRequest, viewer: Viewer, scene: Scene, writing: Writing) -> HttpResponse:
    plan = plan_post(viewer, scene, writing)
    return _respond(request, viewer, scene, writing, preview=preview_html(plan), mistakes=plan.mistakes)


def _respond(
    request: HttpRequest, viewer: Viewer, scene: Scene, writing: Writing, preview: str = "", **refusals: Any
) -> HttpResponse:
    """The composer again, after whatever has been posted meanwhile."""
    last = access.posts(viewer, scene).last()
    composer = composer_context(request, viewer, scene, last, writing, **refusals) | {"preview": preview}
    if not request.htmx:  # type: ignore[attr-defined]
        return render_scene(request, viewer, scene, paging.latest(viewer, scene), composer)
    posts = paging.after(viewer, scene, request.POST.get("after", "").replace("\0", ""))
    news = news_context(viewer, scene, posts) if posts else {}
    return render(request, "posts/replied.html", {**news, "scene": scene, "composer": composer})
