from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters.roster import Roster
from core.text import truncated
from posts import access
from posts.actions.reveal import WHOLE_POST, Secrets, present_at, reveal, secrets_of
from posts.models import Post, Scene
from posts.reading import paging
from posts.reading.rendering import caption
from posts.wording import Wording, as_text
from posts.wording.readers import readers_line

EVERYONE = "everyone"
EXCERPT = 90


class RevealForm(forms.Form):
    what = forms.MultipleChoiceField(
        label=_("What"), widget=forms.CheckboxSelectMultiple, error_messages={"required": _("Tick what to reveal.")}
    )
    to = forms.MultipleChoiceField(
        label=_("To whom"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick who will read it.")},
    )

    def __init__(self, data: Any, what: list[tuple[str, str]], to: list[tuple[str, str]]) -> None:
        super().__init__(data, initial={"what": [what[0][0]] if len(what) == 1 else []})
        self.fields["what"].choices = what  # type: ignore[attr-defined]
        self.fields["to"].choices = [(EVERYONE, _("Everyone who reads this scene")), *to]  # type: ignore[attr-defined]


@campaign_view
def reveal_page(request: HttpRequest, viewer: Viewer, scene_key: str, post_key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    scene = access.scene_or_404(viewer, scene_key)
    post = access.post_or_404(viewer, scene, post_key)
    if not (secrets := secrets_of(post)):
        raise Http404
    data = request.POST if request.method == "POST" else None
    form = RevealForm(data, what=_described(viewer, post, secrets), to=_readers(viewer, scene, post))
    if form.is_valid():
        to = form.cleaned_data["to"]
        if reveal(viewer, scene, post, form.cleaned_data["what"], None if EVERYONE in to else to):
            messages.success(request, gettext("Revealed. They will find a link to it at the end of the scene."))
            return redirect(paging.url_of(viewer, scene, post))
        form.add_error("to", gettext("They could read that already."))
    context = {
        "tab": "scenes",
        "title": _("Reveal a secret"),
        "intro": _("This cannot be taken back. They will also see whose post it is in, and when it was written."),
        "form": form,
        "submit": _("Reveal"),
        "cancel_url": paging.url_of(viewer, scene, post),
    }
    return render(request, "campaigns/form.html", context)


@campaign_view
def reveal_card(request: HttpRequest, viewer: Viewer, scene_key: str, event_key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    card = access.card_or_404(viewer, access.scene_or_404(viewer, scene_key), event_key)
    return redirect("posts:reveal", viewer.campaign.key, scene_key, card.post.key)


def _described(viewer: Viewer, post: Post, secrets: Secrets) -> list[tuple[str, str]]:
    roster = Roster.of(viewer)

    def line(what: str, words: str) -> str:
        quoted = gettext("“%(words)s”") % {"words": truncated(words, EXCERPT)}
        return f"{what}: {quoted}" if words else what

    whole = gettext("The post, now only for %(readers)s") % {"readers": readers_line(roster, post.audience_id)}
    choices = [(WHOLE_POST, line(whole, post.plain))] if secrets.prose else []
    choices += [(passage.key, line(caption(roster, passage), passage.plain)) for passage in secrets.passages]
    for card in secrets.cards:
        result = card.event.result
        title = gettext("Roll: %(title)s") % {"title": as_text(Wording(roster).note(result.title))}
        warning = gettext("(whoever rolled it will see the result too)") if card.event.blind else ""
        choices.append((card.event.key, f"{line(title, result.label)} {warning}".strip()))
    return choices


def _readers(viewer: Viewer, scene: Scene, post: Post) -> list[tuple[str, str]]:
    party = Roster.of(viewer).party
    there = present_at(scene, post)
    return [(one.key, one.name) for one in party if there is None or one.key in there.characters]
