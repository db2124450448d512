"""The buttons of a requested roll, and of what the rules offer the GM."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters.roster import Roster
from posts import access
from posts.actions.offers import dismiss_offer, take_offer
from posts.reading import paging
from posts.wording import Wording, as_text
from posts.writing.draft import PostRefused
from rules.dice import SystemDice


@require_POST
@campaign_view
def take(request: HttpRequest, viewer: Viewer, scene_key: str, offer_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    offer = access.offer_or_404(viewer, scene, offer_key)
    if "dismiss" in request.POST:
        dismiss_offer(viewer, scene, offer)
        return redirect(scene)
    try:
        post = take_offer(viewer, scene, offer, ", ".join(request.POST.getlist("extra")), dice=SystemDice())
    except PostRefused as refused:
        messages.error(request, as_text(Wording(Roster.of(viewer)).refusal(refused.mistakes[0])))
        return redirect(scene)
    return redirect(paging.url_of(viewer, scene, post))
