"""The crowd's turn: one form, and one post."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ids import new_key
from campaigns.views import campaign_view
from characters.adapter import adapter_for
from posts import access
from posts.actions.publish import publish
from posts.fights.crowd.lines import lines_of, tags_of
from posts.fights.crowd.proposals import Crowd, FighterOrder
from posts.fights.tracker import tracker
from posts.forms.composer import mistakes_in
from posts.forms.crowd import CrowdForm, read_orders
from posts.models import Post, Scene, Voice
from posts.reading import paging
from posts.writing.draft import PostRefused, Writing
from rules import limits
from rules.dice import SystemDice
from rules.refusals import Refused, refusal

# The page tells its script the keys of so many posts, so that a paragraph already published is not offered again.
POSTS_RECALLED = 100


@never_cache
@campaign_view
def turn(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    if not campaign_access.can_manage(viewer) or scene.out_of_character:
        raise Http404
    if request.method != "POST":
        crowd = Crowd(viewer, scene)
        orders = crowd.proposals()
        return _page(request, crowd, orders, {"end_round": _all_will_have_acted(crowd, orders)})
    form = CrowdForm(request.POST)
    form.is_valid()
    data = form.cleaned_data
    if "key" in data and (sent := access.post_with_draft_key(viewer, scene, data["key"])):
        # The same words again are a double click. Other words, as after going back, must not be lost.
        if sent.text.startswith(data["text"].strip()):
            return _to_the_post(viewer, scene, sent)
        data["key"] = new_key()
    crowd = Crowd(viewer, scene)
    orders, problems = read_orders(crowd, request.POST)
    if form.errors or data["round"] != (crowd.world.fight.round if crowd.world.fight else 0):
        orders, problems, data["end_round"] = crowd.proposals(), [refusal("fight.moved_on")], False
    text, doubts = "", []
    if not problems and "regroup" not in request.POST:
        try:
            text = _text(crowd, orders, data)
            writing = Writing(text, Voice.NARRATOR, key=data["key"], round=data["round"], confirmed=data["confirmed"])
            return _to_the_post(viewer, scene, publish(viewer, scene, writing, dice=SystemDice()))
        except Refused as error:
            problems = [error.refusal]
        except PostRefused as refused:
            problems, doubts = list(refused.mistakes), list(refused.doubts)
    wording = crowd.context.wording
    said = {"mistakes": mistakes_in(text, problems, wording), "doubts": mistakes_in(text, doubts, wording)}
    return _page(request, crowd, orders, data | said)


def _all_will_have_acted(crowd: Crowd, orders: Sequence[FighterOrder]) -> bool:
    return bool(orders) and set(crowd.pending) == {order.actor for order in orders if order.move.tags}


def _text(crowd: Crowd, orders: Sequence[FighterOrder], data: dict[str, Any]) -> str:
    paragraphs = [data["text"].strip(), tags_of(crowd, orders)]
    if data["end_round"]:
        paragraphs.append(crowd.ending_tag)
    return "\n\n".join(filter(None, paragraphs))


def _to_the_post(viewer: Viewer, scene: Scene, post: Post) -> HttpResponse:
    return redirect(paging.url_of(viewer, scene, post))


def _page(request: HttpRequest, crowd: Crowd, orders: Sequence[FighterOrder], data: dict[str, Any]) -> HttpResponse:
    viewer, scene = crowd.viewer, crowd.scene
    shown = tracker(viewer, scene)
    rows = {row.key: row for row in shown.everyone}
    own = access.posts(viewer, scene).filter(author=viewer.member, voice=Voice.NARRATOR)
    context = {
        "tab": "scenes",
        "scene": scene,
        "tracker": shown,
        "lines": [
            (line, line.orders[0], [(rows[one.actor], crowd.is_hiding(one.actor)) for one in line.orders])
            for line in lines_of(crowd, orders)
        ],
        "every_move": list(dict.fromkeys(move for moves in crowd.moves.values() for move in moves)),
        "players_left": [rows[id].name for id in crowd.pending if id not in crowd.actors],
        "can_end": bool(crowd.ending_tag),
        "too_many": limits.TAGS_A_POST if 2 * len(orders) >= limits.TAGS_A_POST else 0,
        "published": own.order_by("-sequence").values_list("draft_key", flat=True)[:POSTS_RECALLED],
        "stylesheet": adapter_for(viewer.campaign).stylesheet,
        **data,
        "key": data.get("key") or new_key(),
    }
    return render(request, "posts/fights/crowd.html", context)
