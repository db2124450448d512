from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.views import campaign_view
from posts import access
from posts.actions.drafts import add_to_draft
from posts.actions.edit import EditConflict, delete_post, edit_post
from posts.forms.composer import PostForm
from posts.models import Post, Scene
from posts.reading import paging
from posts.views.compose import composer_parts
from posts.views.composing import writing_context
from posts.views.signed_out import ask_to_sign_in, from_script, take_held
from posts.writing.asides import as_text
from posts.writing.draft import PostRefused, Writing
from posts.writing.editing import Edit, Question, plan_edit, version_of, voice_of
from posts.writing.preview import caption
from rules.refusals import Refusal, refusal


def edit(request: HttpRequest, campaign_key: str, scene_key: str, post_key: str) -> HttpResponseBase:
    if not request.user.is_authenticated:
        return ask_to_sign_in(request, post_key, request.path)
    return _edit(request, campaign_key, scene_key=scene_key, post_key=post_key)


@campaign_view
def _edit(request: HttpRequest, viewer: Viewer, scene_key: str, post_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    post = access.post_or_404(viewer, scene, post_key)
    sent, allowed = request.method == "POST", access.can_edit(viewer, scene, post)
    # A post that was closed or deleted meanwhile hands the text back.
    if not allowed and not (sent and access.is_author(viewer, post) and not viewer.read_only):
        raise Http404
    if sent:
        writing = PostForm(request.POST).writing()
        writing = replace(writing, follows=(request.POST["replaces"],)) if "replaces" in request.POST else writing
    else:
        writing = take_held(request, viewer, post.key) or Writing(post.text, follows=(version_of(post),))
    closed = refusal("post.closed" if scene.closed else "edit.not_allowed")
    refusals: Sequence[Refusal] = () if allowed else (closed,)
    if allowed and (at := request.POST.get("send_as_text")):
        mistakes = plan_edit(viewer, scene, post, writing, request.POST).refusals
        writing = replace(writing, text=as_text(writing.text, mistakes, at))
    if sent and allowed and "preview" not in request.POST:
        try:
            address = _save(request, viewer, scene, post, writing)
            return JsonResponse({"go": address}) if from_script(request) else redirect(address)
        except PostRefused as refused:
            refusals = refused.mistakes
        except EditConflict:
            pass
    return _form(request, scene, plan_edit(viewer, scene, post, writing, request.POST), refusals)


def _form(request: HttpRequest, scene: Scene, edit: Edit, refusals: Sequence[Refusal]) -> HttpResponse:
    plan, post = edit.plan, edit.post
    composer = writing_context(plan.viewer, scene, plan, refusals, edit) | {
        "editing": True,
        "edited_elsewhere": post.text if edit.is_stale else "",
        "version": version_of(post),
        "questions": [_asking(edit, question) for question in edit.questions],
    }
    if from_script(request):
        return JsonResponse({"draft": {"text": plan.writing.text}, "parts": composer_parts(request, scene, composer)})
    return render(request, "posts/edit.html", {"tab": "scenes", "scene": scene, "post": post, "composer": composer})


def _asking(edit: Edit, question: Question) -> dict[str, Any]:
    assert edit.plan.written
    passage = question.passage
    return {
        "name": question.name,
        "words": edit.plan.written.render().passages[passage.slot].plain,
        "choices": [(key, caption(edit.plan, passage, readers, edit)) for key, readers in question.choices.items()],
        "chosen": question.chosen,
    }


def _save(request: HttpRequest, viewer: Viewer, scene: Scene, post: Post, writing: Writing) -> str:
    """Returns where to go next."""
    if not (added := edit_post(viewer, scene, post, writing, request.POST)):
        return paging.url_of(viewer, scene, post)
    add_to_draft(viewer, scene, added, voice=voice_of(viewer, post))
    messages.info(request, _("Saved. An edit rolls nothing, so its new tags wait below as a new post."))
    return f"{scene.get_absolute_url()}#composer"


@campaign_view
def delete(request: HttpRequest, viewer: Viewer, scene_key: str, post_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    post = access.post_or_404(viewer, scene, post_key)
    if not access.can_delete(viewer, scene, post):
        raise Http404
    if request.method == "POST":
        delete_post(viewer, scene, post)
        return redirect(paging.url_of(viewer, scene, post))
    context = {
        "tab": "scenes",
        "title": _("Delete this post?"),
        "intro": _("Its text goes, and only its author and the GM can look it up. Its rolls stay as they fell."),
        "submit": _("Delete the post"),
        "danger": True,
        "cancel_url": paging.url_of(viewer, scene, post),
    }
    return render(request, "campaigns/form.html", context)


@campaign_view
def versions(request: HttpRequest, viewer: Viewer, scene_key: str, post_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    post = access.post_or_404(viewer, scene, post_key)
    if not access.can_read_source(viewer, post):
        raise Http404
    earlier = post.versions.select_related("replaced_by__user").reverse()
    return render(request, "posts/versions.html", {"tab": "scenes", "scene": scene, "post": post, "versions": earlier})
