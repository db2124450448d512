"""The short forms that the tracker and the cards open for the GM."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ids import new_key
from campaigns.views import campaign_view
from characters import access as character_access
from characters.actions.rulings import name_aftermaths, under_the_lock
from characters.forms.aftermaths import NamingForm
from characters.forms.scores import ScoresForm
from characters.roster import Roster
from posts.actions import rulings
from posts.actions.clicks import Click
from posts.fights.resting import rest_preview
from posts.forms.composer import KEY
from posts.models import Scene
from posts.views import dialogs
from posts.wording import Wording
from rules.dice import SystemDice
from rules.refusals import Refused


def directed_scene(viewer: Viewer, scene_key: str) -> Scene:
    scene = dialogs.writable_scene(viewer, scene_key)
    if not campaign_access.can_manage(viewer) or scene.out_of_character:
        raise Http404
    return scene


@never_cache
@campaign_view
def scores(request: HttpRequest, viewer: Viewer, scene_key: str, key: str) -> HttpResponse:
    scene = directed_scene(viewer, scene_key)
    if request.method == "POST":
        with under_the_lock(viewer, key) as character:
            form = ScoresForm(character, request.POST)
            if form.is_valid():
                form.save(viewer)
        if not form.errors:
            return dialogs.done(request, viewer, scene)
    else:
        form = ScoresForm(character_access.character_or_404(viewer, key))
    return dialogs.show(request, scene, "scores", {"form": form})


@never_cache
@campaign_view
def name(request: HttpRequest, viewer: Viewer, scene_key: str, key: str) -> HttpResponse:
    scene, character = directed_scene(viewer, scene_key), character_access.character_or_404(viewer, key)
    form = NamingForm(character, request.POST if request.method == "POST" else None)
    if form.is_valid():
        name_aftermaths(viewer, character, form.cleaned_data)
        return dialogs.done(request, viewer, scene)
    return dialogs.show(request, scene, "naming", {"form": form, "character": character})


@never_cache
@campaign_view
def rest(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    scene, wording, problem = directed_scene(viewer, scene_key), Wording(Roster.of(viewer)), ""
    if request.method == "POST" and KEY.match(key := request.POST.get("key", "")):
        try:
            rulings.rest(viewer, scene, Click(key, round=0), request.POST.getlist("who"), dice=SystemDice())
            return dialogs.done(request, viewer, scene)
        except Refused as error:
            problem = wording.refusal(error.refusal)
    return dialogs.show(
        request, scene, "rest", {"preview": rest_preview(viewer, scene), "click": new_key(), "problem": problem}
    )
