"""The roll builder and the tags' suggestions, for a post that is being prepared."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters import sheets
from characters.models import Status
from characters.roster import Roster
from posts import access
from posts.builder.context import BuilderContext
from posts.builder.fields import first
from posts.views import builder, dialogs
from posts.wording import Wording
from posts.worlds.handouts import load_handouts
from rules.tags.names import Names


@never_cache
@campaign_view
def build(request: HttpRequest, viewer: Viewer, scene_key: str | None = None) -> HttpResponse:
    campaign_access.require_gm(viewer)
    if not dialogs.in_dialog(request):
        return redirect("desk:prepare", viewer.campaign.key)
    voice = first(dialogs.picks_of(request), "voice")
    return builder.respond(request, _context(viewer, scene_key, voice), voice, None)


@never_cache
@campaign_view
def suggest(request: HttpRequest, viewer: Viewer, scene_key: str | None = None) -> HttpResponse:
    campaign_access.require_gm(viewer)
    return builder.suggestions_for(request, viewer, lambda voice: _context(viewer, scene_key, voice))


def _context(viewer: Viewer, scene_key: str | None, voice: str) -> BuilderContext:
    """A scene that is not open yet may come to have anyone in it."""
    if scene_key:
        return BuilderContext.of(viewer, access.scene_or_404(viewer, scene_key), voice)
    roster, campaign = Roster.of(viewer), viewer.campaign
    cast = list(campaign.characters.filter(status=Status.ACTIVE).order_by("npc", "pk"))
    world = replace(sheets.load_world(campaign, cast), handouts=load_handouts(roster))
    return BuilderContext(Wording(roster), Names(world, roster.author, voice if voice in world.cast_ids else None))
