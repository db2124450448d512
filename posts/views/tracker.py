"""The tracker: a fragment beside its scene, or a page of its own without JavaScript."""

from datetime import datetime
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.vary import vary_on_headers

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ids import new_key
from campaigns.views import campaign_view
from characters.adapter import adapter_for
from characters.roster import Roster
from characters.sides import Side
from posts import access
from posts.actions import fights as actions
from posts.actions import rulings
from posts.actions.ambush import Lookout
from posts.actions.clicks import Click
from posts.fights.glance import glance
from posts.fights.tracker import tracker
from posts.forms.composer import KEY
from posts.models import Scene
from posts.reading.rendering import render_posts
from posts.wording import Wording
from rules import limits
from rules.dice import SystemDice
from rules.refusals import Refused, refused

MOST_MODIFIER = 100
# The most posts that one request may ask to have rendered again.
MOST_REFRESHED = 60


class ClickForm(forms.Form):
    do = forms.SlugField()
    key = forms.RegexField(KEY)
    round = forms.IntegerField()
    who = forms.RegexField(KEY, required=False)
    event = forms.RegexField(KEY, required=False)
    target = forms.RegexField(KEY, required=False)
    modifier = forms.IntegerField(required=False, min_value=-MOST_MODIFIER, max_value=MOST_MODIFIER)
    side = forms.ChoiceField(choices=Side.choices, required=False)
    traits = forms.CharField(required=False)
    difficulty = forms.IntegerField(required=False, min_value=-limits.NUMBER, max_value=limits.NUMBER)
    date = forms.DateField(required=False)
    time = forms.TimeField(required=False)


@never_cache
@vary_on_headers("HX-Request")
@campaign_view
def page(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    if scene.out_of_character:
        raise Http404
    fragment, problem = "HX-Request" in request.headers, ""
    if request.method == "POST":
        campaign_access.require_gm(viewer)
        try:
            _carry_out(viewer, scene, request.POST)
        except Refused as error:
            problem = Wording(Roster.of(viewer)).refusal(error.refusal)
        if not fragment and not problem:
            return redirect(request.path)
    shown = tracker(viewer, scene)
    context = {
        "tab": "scenes",
        "scene": scene,
        "tracker": shown,
        "glance": glance(viewer, scene, shown),
        "tools": shown.tools,
        "sides": list(Side),
        "problem": problem,
        "can_direct": campaign_access.can_manage(viewer) and not scene.closed,
        "click": new_key(),
        "most_modifier": MOST_MODIFIER,
        "fragment": fragment,
        "stylesheet": adapter_for(viewer.campaign).stylesheet,
    }
    return render(request, f"posts/fights/{'fragment' if fragment else 'page'}.html", context)


def _carry_out(viewer: Viewer, scene: Scene, sent: QueryDict) -> None:
    form = ClickForm(sent)
    form.is_valid()
    data: dict[str, Any] = form.cleaned_data
    if "modifier" in form.errors:
        raise refused("tag.out_of_range", typed=sent["modifier"][:20], least=-MOST_MODIFIER, most=MOST_MODIFIER)
    if data.get("do") == "clock" and (not data.get("date") or "time" in form.errors):
        raise refused("clock.unreadable")
    if "difficulty" in form.errors:
        raise refused("ambush.no_difficulty")
    if form.errors:
        raise refused("fight.moved_on")
    click, who, dice = Click(data["key"], data["round"]), data["who"], SystemDice()
    match data["do"]:
        case "add":
            keys, declared, unseen = sent.getlist("fighters"), "declared" in sent, "unseen" in sent
            surprising = sent.getlist("surprise")
            lookout = Lookout(data["traits"], data["difficulty"]) if "lookout" in sent else None
            actions.add_fighters(
                viewer,
                scene,
                click,
                keys,
                declared=declared,
                unseen=unseen,
                surprising=surprising,
                lookout=lookout,
                dice=dice,
            )
        case "round":
            actions.end_round(viewer, scene, click, dice=dice)
        case "end":
            actions.end_fight(viewer, scene, click, dice=dice)
        case "declared" | "immediate":
            rulings.switch_rounds(viewer, scene, click, declared=data["do"] == "declared", dice=dice)
        case "side" if data["side"]:
            rulings.change_side(viewer, scene, click, sent.getlist("who"), Side(data["side"]))
        case "up" | "down":
            actions.move_fighter(viewer, scene, click, who, -1 if data["do"] == "up" else 1)
        case "skip":
            actions.skip_fighter(viewer, scene, click, who)
        case "show":
            actions.show_fighter(viewer, scene, click, who)
        case "remove":
            actions.remove_fighter(viewer, scene, click, who)
        case "adjust":
            actions.adjust_declaration(viewer, scene, click, data["event"], data["modifier"] or 0, data["target"])
        case "end-condition":
            actions.end_condition(viewer, scene, click, who, sent.get("condition", ""))
        case "clock":
            actions.set_clock(viewer, scene, click, datetime.combine(data["date"], data["time"] or datetime.min.time()))
        case "release":
            actions.stop_waiting(viewer, scene, who)
        case _:
            raise Http404


@never_cache
@campaign_view
def declaring_posts(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    """Render some posts again for an open page, because the end of a round adds cards to those that declared."""
    scene = access.scene_or_404(viewer, scene_key)
    keys = list(filter(KEY.match, request.GET.getlist("post")))[-MOST_REFRESHED:]
    posts = access.posts(viewer, scene).filter(key__in=keys).select_related("author__user")
    return render(request, "posts/posts.html", {"scene": scene, "posts": render_posts(viewer, scene, list(posts))})
