from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view
from characters import access
from characters.actions import experience as actions
from characters.creation.guide import advancement_for
from characters.forms.creation import ReviewForm
from characters.forms.experience import SpendingForm
from characters.models import Character


@campaign_view
def experience(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    character = access.describable_or_404(viewer, key)
    form = SpendingForm(request.POST or None, character=character)
    if form.is_valid():
        try:
            actions.ask(viewer, character, **form.cleaned_data)
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            messages.success(request, _("Sent to the game master."))
            return redirect("characters:experience", viewer.campaign.key, key)
    return _page(request, viewer, character, form)


@campaign_view
def answer(request: HttpRequest, viewer: Viewer, key: str, request_key: str) -> HttpResponse:
    character = access.describable_or_404(viewer, key)
    asked = get_object_or_404(access.experience_requests(viewer, character), key=request_key)
    verdict, form = request.POST.get("verdict"), ReviewForm(request.POST)
    try:
        if not form.is_valid():
            raise ValidationError(form.errors["note"].as_data())
        if verdict == "approve":
            actions.approve(viewer, asked, form.cleaned_data["note"])
        elif verdict == "decline":
            actions.decline(viewer, asked, form.cleaned_data["note"])
        elif verdict == "withdraw":
            actions.withdraw(viewer, asked)
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
        # Not a redirect, which would lose the GM's note.
        return _page(request, viewer, character, SpendingForm(character=character), refused=asked.key)
    return redirect("characters:experience", viewer.campaign.key, key)


def _page(
    request: HttpRequest, viewer: Viewer, character: Character, form: SpendingForm, refused: str = ""
) -> HttpResponse:
    requests = list(access.experience_requests(viewer, character))
    waiting = [asked for asked in requests if asked.state == asked.State.WAITING]
    context = {
        "tab": "characters",
        "character": character,
        "form": form if access.can_spend(viewer, character) else None,
        "intro": advancement_for(viewer.campaign).intro,
        "waiting": waiting,
        "promised": sum(asked.cost for asked in waiting),
        "answered": [asked for asked in reversed(requests) if asked.state != asked.State.WAITING],
        "can_manage": campaign_access.can_manage(viewer),
        "refused": refused,
    }
    return render(request, "characters/experience.html", context)
