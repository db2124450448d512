"""What the party keeps in common."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters import access as character_access
from characters.belongings.access import can_see_stash
from characters.belongings.display import lines_of
from characters.roster import Roster
from characters.sheets import load_world
from rulebook.labels import localized


@require_safe
@campaign_view
def stash(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not can_see_stash(viewer):
        raise Http404
    roster, world = Roster.of(viewer), load_world(viewer.campaign, [])
    mine = (person for key, person in roster.people.items() if roster.plays(key))
    context = {
        "tab": "characters",
        "things": [(line, localized(line.item.text) if line.item else "") for line in lines_of(world, world.stash)],
        "takers": [person for person in mine if character_access.can_speak_as(viewer, person.key)],
        "can_edit": campaign_access.can_write(viewer),
        "can_manage": campaign_access.can_manage(viewer),
    }
    return render(request, "posts/belongings/stash.html", context)
