from datetime import timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.views import campaign_view
from campaigns.views.decorators import under_lock
from characters.models import Status
from characters.roster import Roster
from characters.sheets import fates, load_world
from posts import access
from posts.actions import scenes as actions
from posts.actions.chapters import put_in_chapter
from posts.forms.scenes import SceneForm
from posts.models import Scene
from posts.reading import scene_list as listing
from posts.unread import unread_scenes

# For this long after joining, a player is pointed to the story so far.
NEW_FOR = timedelta(days=14)


@campaign_view
def scene_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    roster, news = Roster.of(viewer), unread_scenes([viewer])
    unread = {one.scene.pk for one in news}
    scenes = list(access.scenes(viewer).select_related("chapter").defer("chapter__recap", "chapter__recap_html"))
    story = [scene for scene in scenes if not scene.out_of_character]
    threads = [scene for scene in scenes if scene.out_of_character]
    stretches = listing.stretches(story, unread)
    stretch = _stretch_asked_for(request, stretches)
    still_open = listing.still_open(story[: stretch.first - 1], unread) if stretch is stretches[-1] else []
    rows = listing.rows_of(viewer, [*stretch.scenes, *still_open, *threads], unread)
    mine = [roster.people[key] for key in sorted(roster.me.characters)] if viewer.is_player else []
    context = {
        "tab": "scenes",
        "read_up_to": " ".join(one.bound for one in news),
        "scenes": story,
        "stretches": stretches,
        "stretch": stretch,
        "rows": [rows[scene.pk] for scene in stretch.scenes],
        "still_open": [rows[scene.pk] for scene in still_open],
        "threads": [rows[scene.pk] for scene in threads],
        "most_counted": listing.MOST_COUNTED,
        "can_manage": campaign_access.can_manage(viewer),
        "is_newcomer": _has_catching_up_to_do(viewer, story),
        "unfinished": mine[0] if mine and all(one.status == Status.DRAFT for one in mine) else None,
        "needs_character": viewer.is_player and not mine,
        "needs_another": viewer.is_player and _has_lost_them_all(viewer),
    }
    return render(request, "posts/scenes.html", context)


def _stretch_asked_for(request: HttpRequest, stretches: list[listing.Stretch]) -> listing.Stretch:
    """The one that holds the scene named by `from`, or else the last."""
    key = request.GET.get("from")
    return next((one for one in stretches if any(scene.key == key for scene in one.scenes)), stretches[-1])


def _has_catching_up_to_do(viewer: Viewer, story: list[Scene]) -> bool:
    """A visitor, or someone who has lately joined a story that had already begun."""
    if viewer.is_gm or not viewer.member:
        return not viewer.is_gm
    joined = viewer.member.joined_at
    return joined > timezone.now() - NEW_FOR and any(scene.created_at < joined for scene in story)


def _has_lost_them_all(viewer: Viewer) -> bool:
    mine = list(viewer.campaign.characters.filter(key__in=Roster.of(viewer).me.characters))
    ended = fates(load_world(viewer.campaign, mine))
    return bool(mine) and all(one.key in ended or one.status == Status.RETIRED for one in mine)


@campaign_view
def start(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign_access.require_gm(viewer)
    form = SceneForm(request.POST or None, viewer=viewer)
    if form.is_valid():
        data = form.cleaned_data
        scene = actions.start_scene(viewer, data["title"], data["summary"], form.casting())
        put_in_chapter(viewer, scene, data.get("in_chapter"))
        return redirect(scene)
    return _form_page(request, form, _("New scene"), _("Start the scene"), viewer.campaign.get_absolute_url())


@campaign_view
@under_lock
def change(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    scene = _story_scene(viewer, scene_key)
    who = "private" if scene.private else "party" if scene.whole_party else "some"
    initial = {"who": who, "characters": access.cast(viewer, scene), "flashback": scene.flashback}
    form = SceneForm(request.POST or None, instance=scene, initial=initial, viewer=viewer)
    if form.is_valid():
        try:
            actions.change_scene(
                viewer, scene, form.cleaned_data["title"], form.cleaned_data["summary"], form.casting()
            )
            put_in_chapter(viewer, scene, form.cleaned_data.get("in_chapter"))
            return redirect(scene)
        except TableError as error:
            form.add_error("characters", str(error))
    return _form_page(request, form, _("Title and cast"), _("Save"), scene.get_absolute_url())


@require_POST
@campaign_view
def close(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    scene = _story_scene(viewer, scene_key)
    try:
        actions.set_closed(viewer, scene, request.POST.get("closed") == "yes")
    except TableError as error:
        messages.error(request, str(error))
    return redirect(scene)


@require_POST
@campaign_view
def move(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    scene = _story_scene(viewer, scene_key)
    actions.move_scene(viewer, scene, -1 if request.POST.get("way") == "up" else 1)
    return redirect(f"{viewer.campaign.get_absolute_url()}?from={scene.key}#s-{scene.key}")


def _story_scene(viewer: Viewer, key: str) -> Scene:
    campaign_access.require_gm(viewer)
    scene = access.scene_or_404(viewer, key)
    if scene.out_of_character:
        raise Http404
    return scene


def _form_page(request: HttpRequest, form: SceneForm, title: str, submit: str, cancel_url: str) -> HttpResponse:
    context = {"tab": "scenes", "form": form, "title": title, "submit": submit, "cancel_url": cancel_url}
    return render(request, "campaigns/form.html", context)
