from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import lock_as_gm
from campaigns.ids import new_key
from campaigns.views import campaign_view
from characters.adapter import adapter_for
from characters.roster import Roster
from chronicle.pages.views import add_upload
from core.filters import date_format
from desk import access
from desk.models import PreparedPost
from desk.prepared import actions
from desk.prepared.forms import PreparedForm
from posts import access as post_access
from posts.actions.drafts import DraftConflict
from posts.forms.composer import KEY, PostForm, TextField
from posts.models import Post
from posts.reading import paging
from posts.worlds.handouts import load_handouts
from posts.writing.draft import Writing
from posts.writing.plan import Parsed
from rules.dice import SystemDice
from rules.effects.handouts import HAND_OUT, TO_WORD
from rules.effects.naming import written
from rules.tags.who import EVERYONE


@campaign_view
def edit(request: HttpRequest, viewer: Viewer, prepared_key: str | None = None) -> HttpResponse:
    campaign_access.require_gm(viewer)
    if request.method == "POST":
        return _save(request, viewer, prepared_key)
    if not prepared_key:
        return _editor(request, viewer, PreparedForm(None, viewer, PreparedPost()))
    if not (prepared := access.prepared_posts(viewer).filter(key=prepared_key).first()):
        return _to_the_post(viewer, access.published_from(viewer, prepared_key))
    form, trial = PreparedForm(None, viewer, prepared), actions.try_out(viewer, prepared)
    form.initial["doubts"] = " ".join(trial.doubt_marks)
    return _editor(request, viewer, form, trial)


def _save(request: HttpRequest, viewer: Viewer, prepared_key: str | None) -> HttpResponse:
    data = request.POST.copy()
    bad_picture = add_upload(request, viewer, data)
    text = TextField().clean(data.get("text"))
    parsed = actions.parse(viewer, text)
    key = sent if KEY.match(sent := data.get("key", "")) else prepared_key or new_key()
    with transaction.atomic():
        lock_as_gm(viewer)
        viewer.memo.clear()
        prepared = access.prepared_posts(viewer).filter(key=key).first()
        if not prepared and (post := access.published_from(viewer, key)):
            return _too_late(request, viewer, data, post)
        form = PreparedForm(data, viewer, prepared or PreparedPost(key=key))
        if bad_picture:
            form.add_error("picture", bad_picture)
        if not form.is_valid():
            return _editor(request, viewer, form)
        prepared = form.wanted()
        # Another GM's text may have been merged in.
        same = parsed if prepared.text == text else None
        trial = actions.save_prepared(viewer, prepared, same)
        unseen_doubts = set(trial.doubt_marks) - set(form.cleaned_data["doubts"].split())
        if trial.mistakes or unseen_doubts or "preview" in data:
            return redirect(f"{prepared.get_absolute_url()}#sent")
        if "publish" in data:
            response = _publish(request, viewer, key, same)
            if not (post := access.published_from(viewer, key)):
                return response
            messages.success(
                request, _("“%(name)s” is published, in “%(scene)s”.") % {"name": prepared, "scene": post.scene}
            )
    if prepared.publish_at and "publish" not in data:
        when = date_format(timezone.localtime(prepared.publish_at), "WEEKDAY_DATETIME_FORMAT")
        messages.success(request, _("“%(name)s” will be published: %(when)s.") % {"name": prepared, "when": when})
    return redirect(reverse("desk:screen", args=[viewer.campaign.key]) + "#sent")


def _too_late(request: HttpRequest, viewer: Viewer, data: QueryDict, post: Post) -> HttpResponse:
    """It went out while its editor was open. Changed words come back as a new draft, with no time set."""
    if Writing(TextField().clean(data.get("text"))).digest == post.digest:
        messages.info(request, _("It has already been published."))
        return _to_the_post(viewer, post)
    prepared = PreparedPost()
    data["key"], data["where"], data["publish_at"] = prepared.key, post.scene.key, ""
    form = PreparedForm(data, viewer, prepared)
    form.add_error(None, _("It was published before these changes. Saving keeps them as another draft."))
    return _editor(request, viewer, form)


def _editor(
    request: HttpRequest, viewer: Viewer, form: PreparedForm, trial: actions.Trial | None = None
) -> HttpResponse:
    language, handouts = get_language(), load_handouts(Roster.of(viewer)).values()
    verb, whom = HAND_OUT.words.of(language), f"{TO_WORD.of(language)} {EVERYONE.of(language)}"
    context = {
        "tab": "screen",
        "form": form,
        "prepared": form.prepared,
        "trial": trial,
        "stylesheet": adapter_for(viewer.campaign).stylesheet,
        "clues": [
            (one.title, f"[{verb} {written(one.title, language)}, {whom}]")
            for one in handouts
            if not (one.public or one.holders)
        ],
    }
    return render(request, "desk/prepared.html", context)


@require_POST
@campaign_view
def publish(request: HttpRequest, viewer: Viewer, prepared_key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    text = access.prepared_posts(viewer).filter(key=prepared_key).values_list("text", flat=True).first() or ""
    parsed = actions.parse(viewer, text)
    with transaction.atomic():
        lock_as_gm(viewer)
        unchanged = access.prepared_posts(viewer).filter(key=prepared_key, text=text).exists()
        return _publish(request, viewer, prepared_key, parsed if unchanged else None)


def _publish(request: HttpRequest, viewer: Viewer, key: str, parsed: Parsed | None) -> HttpResponse:
    try:
        post = actions.publish_prepared(viewer, key, dice=SystemDice(), parsed=parsed)
    except actions.NotPublished:
        messages.error(request, _("It has not been published. Nothing was opened or rolled."))
        return redirect("desk:prepared", viewer.campaign.key, key)
    return _to_the_post(viewer, post or access.published_from(viewer, key))


def _to_the_post(viewer: Viewer, post: Post | None) -> HttpResponse:
    if post is None:
        raise Http404
    return redirect(paging.url_of(viewer, post.scene, post))


@campaign_view
def delete(request: HttpRequest, viewer: Viewer, prepared_key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    if request.method == "POST":
        if post := access.published_from(viewer, prepared_key):
            messages.info(request, _("It has already been published."))
            return _to_the_post(viewer, post)
        actions.delete_prepared(viewer, prepared_key)
        return redirect("desk:screen", viewer.campaign.key)
    prepared = access.prepared_or_404(viewer, prepared_key)
    context = {
        "tab": "screen",
        "title": _("Delete “%(title)s”?") % {"title": prepared},
        "submit": _("Delete"),
        "danger": True,
        "cancel_url": prepared.get_absolute_url(),
    }
    return render(request, "campaigns/form.html", context)


@require_POST
@campaign_view
def from_composer(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponseBase:
    campaign_access.require_gm(viewer)
    if "preview" not in request.POST:
        raise Http404
    scene = post_access.scene_or_404(viewer, scene_key)
    try:
        return redirect(actions.put_by(viewer, scene, PostForm(request.POST).writing()))
    except DraftConflict:
        # Its button is also a preview, which shows the two versions and publishes nothing.
        return HttpResponseRedirect(
            reverse("posts:reply", args=[viewer.campaign.key, scene.key]), preserve_request=True
        )
