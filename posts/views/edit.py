"""What can be done with a post once it is published."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters.roster import Roster
from posts import access, markup
from posts.actions.edit import delete_post, edit_post
from posts.composer import TextField, mistakes_in
from posts.reading import paging
from posts.views.composing import hold
from posts.wording import Wording
from posts.writing.draft import PostRefused, Writing
from posts.writing.plan import vocabulary


@campaign_view
def edit(request: HttpRequest, viewer: Viewer, scene_key: str, post_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    post = access.post_or_404(viewer, scene, post_key)
    if not access.can_edit(viewer, scene, post):
        raise Http404
    text, mistakes = post.text, []
    if request.method == "POST":
        text = TextField().clean(request.POST.get("text"))
        try:
            added = edit_post(viewer, scene, post, text)
        except PostRefused as refused:
            mistakes = mistakes_in(text, refused.mistakes, Wording(Roster.of(viewer)))
        else:
            if not added:
                return redirect(paging.url_of(viewer, scene, post))
            voice = Roster.of(viewer).by_pk[post.character_id].key if post.character_id else post.voice
            hold(request, scene.key, Writing(added, voice))
            messages.info(request, _("Saved. An edit rolls nothing, so its new tags wait below as a new post."))
            return redirect(f"{scene.get_absolute_url()}#composer")
    context = {"tab": "scenes", "scene": scene, "post": post, "text": text, "mistakes": mistakes}
    return render(request, "posts/edit.html", context)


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


@campaign_view
def quote(request: HttpRequest, viewer: Viewer, scene_key: str, post_key: str) -> HttpResponse:
    """A quotation leaves out every passage and every roll that is more secret than the post, and keeps its audience."""
    scene = access.scene_or_404(viewer, scene_key)
    post = access.post_or_404(viewer, scene, post_key)
    roster = Roster.of(viewer)
    if not access.can_post(viewer, scene) or not roster.hears(post.audience_id):
        raise Http404
    cards = post.cards.select_related("event")
    open_ones = (card for card in cards if card.event.audience_id in (None, post.audience_id) and not card.event.blind)
    text = markup.quote_source(post.text, vocabulary(viewer.campaign.system), {c.slot: c.event.key for c in open_ones})
    to = post.audience.readers.characters - roster.me.characters if post.audience else None
    hold(request, scene.key, Writing(f"{text}\n\n", access.voices(viewer, scene)[0], to))
    return redirect(f"{scene.get_absolute_url()}#composer")
