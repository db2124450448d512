from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import safety
from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters.models import Status
from characters.roster import Roster
from chronicle import access as chronicle_access
from chronicle.pages.rendering import pages_by_kind
from posts import access as post_access
from posts.models import Scene

# Of each chapter.
LATEST_SCENES = 8
MOST_OPEN = 5


@campaign_view
def story_so_far(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """What a newcomer needs in order to write a first post, out of what they may read."""
    roster, story = Roster.of(viewer), chronicle_access.story(viewer)
    playing = [scene for scene in reversed(story) if not scene.closed]
    post_access.preload_casts([(viewer, scene) for scene in playing])
    party = viewer.campaign.characters.filter(npc=False, status=Status.ACTIVE).select_related("player__user")
    mine = [roster.people[key] for key in sorted(roster.me.characters)]
    context = {
        "tab": "chronicle",
        "chapters": [(chapter, *_latest(list(scenes))) for chapter, scenes in groupby(story, lambda one: one.chapter)],
        "party": [
            (one, name, roster.portrait_url(one.key)) for one in party.order_by("pk") if (name := roster.name(one.key))
        ],
        "pages_by_kind": pages_by_kind(viewer),
        "boundaries": safety.boundaries(viewer),
        "in_play": [person for person in mine if person.status == Status.ACTIVE],
        "unfinished": [person for person in mine if not person.approved],
        "my_scenes": [scene for scene in playing if roster.me.characters & {*post_access.cast(viewer, scene)}][
            :MOST_OPEN
        ],
        "lobby": next((scene for scene in chronicle_access.scenes(viewer) if scene.out_of_character), None),
    }
    return render(request, "recruiting/story_so_far.html", context)


def _latest(scenes: list[Scene]) -> tuple[list[Scene], int]:
    """The last of these scenes, and how many come before them."""
    return scenes[-LATEST_SCENES:], len(scenes[:-LATEST_SCENES])
