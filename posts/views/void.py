"""The page that asks the GM for a reason, and shows what else a void would take with it."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.ledger import voiding
from campaigns.ledger.models import MAX_REASON, Event
from campaigns.views import campaign_view
from characters.adapter import adapter_for
from characters.models import Offer
from characters.roster import Roster
from posts import access
from posts.actions.void import void_event, void_wounds, wounding_events, wounds_to_take_back
from posts.history.entries import HistoryItem, entries
from posts.models import Post
from posts.reading import paging
from posts.wording import Wording
from rulebook.sections import models_of
from rules.results import Note

# The rest are counted, and voided all the same.
MOST_LISTED = 100


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Why are you voiding it?"),
        max_length=MAX_REASON,
        help_text=gettext_lazy("Everyone who could see what you void will read this."),
    )


@campaign_view
def void(request: HttpRequest, viewer: Viewer, event_key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    event = get_object_or_404(viewer.campaign.events, key=event_key)
    if not (voiding.can_void(event) or event.undone):
        raise Http404
    [entry] = entries(viewer, [event])
    if event.undone:
        messages.info(request, _("That has been voided already."))
        return redirect(_way_back(viewer, entry))
    whole_post = Post.objects.filter(cards__event=event, cards__quoted=False).first() if "post" in request.GET else None
    also = {one.pk for one in _standing(viewer, whole_post)} if whole_post else set()
    form = ReasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            done = _carry_out(viewer, event, form.cleaned_data["reason"], request.POST, also)
        except TableError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, done)
            return redirect(_way_back(viewer, entry))
    later = voiding.dependents(event, also)[::-1]
    context = {
        "tab": "scenes" if entry.scene else "characters",
        "entry": entry,
        "later": entries(viewer, later[:MOST_LISTED]),
        "later_keys": [one.key for one in later],
        "not_listed": max(len(later) - MOST_LISTED, 0),
        "can_undo": all(map(voiding.can_void, later)),
        "can_strike": event.kind == Event.Kind.TAG and not event.voided_by_id and not whole_post,
        "wounds": _wounds_left(viewer, event) if later and not whole_post else [],
        "whole_post": bool(whole_post),
        "form": form,
        "stylesheet": adapter_for(viewer.campaign).stylesheet,
        "way_back": _way_back(viewer, entry),
    }
    return render(request, "posts/void.html", context)


def _carry_out(viewer: Viewer, event: Event, reason: str, sent: QueryDict, also: set[int]) -> str:
    if "wounds" in sent:
        void_wounds(viewer, event, reason)
        return _("Voided. Its wounds are gone, and everything else stands.")
    undo = "alone" not in sent
    void_event(viewer, event, reason, with_later=sent.get("later", "").split(), undo=undo, also=also)
    return _("Voided. Everything that it changed has gone back.") if undo else _("Voided. No sheet changed.")


def _wounds_left(viewer: Viewer, event: Event) -> list[str]:
    """What taking back its wounds alone would change."""
    wording, found = Wording(Roster.of(viewer)), wounds_to_take_back(viewer, wounding_events(event))
    return [wording.note(line) for one in found for line in one.lines if isinstance(line, Note) and wording.shows(line)]


@campaign_view
def choose(request: HttpRequest, viewer: Viewer, scene_key: str, post_key: str) -> HttpResponse:
    """From a post's menu: which of its cards, if it has several."""
    campaign_access.require_gm(viewer)
    scene = access.scene_or_404(viewer, scene_key)
    post = access.post_or_404(viewer, scene, post_key)
    standing = _standing(viewer, post)
    if len(standing) == 1:
        return redirect("posts:void", viewer.campaign.key, standing[0].key)
    way_back = paging.url_of(viewer, scene, post)
    if not standing:
        messages.info(request, _("That post has nothing left to void."))
        return redirect(way_back)
    context = {"tab": "scenes", "way_back": way_back, "entries": entries(viewer, standing)}
    return render(request, "posts/void_choice.html", context)


def _standing(viewer: Viewer, post: Post) -> list[Event]:
    cards = access.cards(viewer, post.scene).filter(post=post).order_by("event")
    return [card.event for card in cards if voiding.can_void(card.event)]


def _way_back(viewer: Viewer, entry: HistoryItem) -> str:
    if entry.url:
        return entry.url
    # By its first change: an edit of the game's own sheet goes on to change every character.
    about = (
        entry.event.changes.exclude(model=Offer._meta.label_lower)
        .order_by("pk")
        .values_list("about", flat=True)
        .first()
    )
    if person := Roster.of(viewer).by_pk.get(about or 0):
        return reverse("posts:history", args=[viewer.campaign.key, person.key])
    if entry.event.changes.filter(model__in=models_of(viewer.campaign)).exists():
        return reverse("rulebook:history", args=[viewer.campaign.key])
    return reverse("posts:house_history", args=[viewer.campaign.key])
