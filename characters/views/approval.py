"""Approving, sending back and discarding a character that is not in play yet."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view
from characters import access
from characters.actions import drafts
from characters.forms.creation import ReviewForm
from characters.views.refusals import refusals_as_messages


@require_POST
@campaign_view
def approve(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    character = access.describable_or_404(viewer, key)
    with refusals_as_messages(request):
        drafts.approve(viewer, character, request.POST.get("seen", ""), anyway="anyway" in request.POST)
        messages.success(request, _("It is in play."))
    return redirect(character)


@campaign_view
def send_back(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    character = access.describable_or_404(viewer, key)
    if request.method != "POST":
        return redirect(character)
    form = ReviewForm(request.POST)
    if form.is_valid():
        try:
            drafts.send_back(viewer, character, form.cleaned_data["note"])
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            if not viewer.is_gm:
                return redirect(character)
            messages.success(request, _("Sent back to its player."))
            return redirect("characters:list", viewer.campaign.key)
    context = {"tab": "characters", "title": character.name, "form": form, "submit": _("Send it back")}
    return render(request, "campaigns/form.html", context | {"cancel_url": character.get_absolute_url()})


@campaign_view
def discard(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    character = access.describable_or_404(viewer, key)
    if request.method == "POST":
        with refusals_as_messages(request):
            drafts.discard(viewer, character)
            messages.success(request, _("The draft is gone."))
        return redirect("characters:list", viewer.campaign.key)
    context = {
        "tab": "characters",
        "title": _("Discard %(name)s?") % {"name": character.name},
        "intro": _("Its scores, texts and portrait will be deleted for good."),
        "submit": _("Discard this draft"),
        "danger": True,
        "cancel_url": character.get_absolute_url(),
    }
    return render(request, "campaigns/form.html", context)
