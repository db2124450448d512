"""The buttons under a card: requested rolls, what the rules offer the GM, and reactions to a roll."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters.roster import Roster
from posts import access
from posts.actions import offers
from posts.actions.permission_requests import ask_permission
from posts.actions.reactions import react
from posts.builder.answers import AnswerForm
from posts.builder.fields import first
from posts.cards.display import which_roll
from posts.cards.live import LiveParts
from posts.cards.reactions import reactions_to
from posts.forms.composer import PostForm
from posts.models import Scene
from posts.views import dialogs
from posts.views.builder import outcome_context
from posts.wording import Wording
from posts.writing.draft import PostRefused
from posts.writing.forecast import is_open, percentage
from rules.dice import SystemDice
from rules.refusals import Refusal, Refused, refusal
from rules.results import Ref

# More than a page holds.
CARDS_AT_ONCE = 300


@never_cache
@campaign_view
def take(request: HttpRequest, viewer: Viewer, scene_key: str, offer_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    offer = access.offer_or_404(viewer, scene, offer_key)
    if not access.can_take(viewer, scene, offer):
        raise Http404
    if "dismiss" in request.POST:
        offers.dismiss_offer(viewer, scene, offer)
        return dialogs.done(request, viewer, scene)
    wording, world = Wording(Roster.of(viewer)), offers.world_of(viewer, scene, offer)
    form = AnswerForm(wording, world, offer.tag, offers.asked_of(viewer, offer), dialogs.picks_of(request))
    reason = None if offer.open else refusal("offer.closed")
    if request.method == "POST" and request.POST.get("do") != "update":
        try:
            post = offers.take_offer(viewer, scene, offer, form.extras(), dice=SystemDice())
            return dialogs.done(request, viewer, scene, post)
        except PostRefused as refused:
            reason = refused.mistakes[0]
        except Refused:
            pass  # the form says why
    built = form.build()
    built = replace(built, refusal=reason or built.refusal)
    context = {"offer": offer, "title": wording.note(offer.title), "label": offer.event.result.label}
    return dialogs.show(request, scene, "answer", outcome_context(built, wording) | context)


@require_POST
@campaign_view
def roll_the_rest(request: HttpRequest, viewer: Viewer, scene_key: str, event_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    event = access.card_or_404(viewer, scene, event_key).event
    if reasons := offers.roll_for_the_rest(viewer, scene, event, dice=SystemDice()):
        return _refused(request, viewer, scene, *reasons)
    return dialogs.done(request, viewer, scene)


@require_POST
@campaign_view
def ask_the_gm(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    scene, at = dialogs.writable_scene(viewer, scene_key), request.POST.get("at", "")
    try:
        post = ask_permission(viewer, scene, PostForm(request.POST).writing(), int(at[:9]) if at.isdecimal() else 0)
    except PostRefused as refused:
        return _refused(request, viewer, scene, *refused.mistakes)
    return dialogs.done(request, viewer, scene, post)


@never_cache
@campaign_view
def reaction(request: HttpRequest, viewer: Viewer, scene_key: str, event_key: str) -> HttpResponse:
    scene, picks = dialogs.writable_scene(viewer, scene_key), dialogs.picks_of(request)
    event, key, problem = access.card_or_404(viewer, scene, event_key).event, first(picks, "reaction"), None
    if request.POST.get("do") == "roll":
        try:
            post = react(viewer, scene, event, key, first(picks, "choice"), picks.get("again", ()), dice=SystemDice())
            return dialogs.done(request, viewer, scene, post)
        except PostRefused as refused:
            problem = refused.mistakes[0]
    offered = reactions_to(viewer, scene, [event.key])[event.key]
    if key not in offered:
        return _refused(request, viewer, scene, refusal("reaction.gone"))
    wording, (past, chosen) = Wording(Roster.of(viewer)), offered[key]
    several = len({other.actor for one, other in offered.values() if one is past}) > 1
    again = picks.get("again", ())
    context = {
        "title": wording.note(event.result.title),
        "which": which_roll(event.result, past.index, wording),
        "help": wording.note(chosen.help) if chosen.help else "",
        "odds": percentage(chosen.odds(again)) if chosen.odds and is_open(past.roll, wording) else "",
        "key": key,
        "reaction": chosen,
        "action": wording.note(chosen.title),
        "others": [
            (other_key, wording.note(other.title), wording.word(Ref(other.actor)) if several and other.actor else "")
            for other_key, (one, other) in offered.items()
            if one is past
        ],
        "dice": [die for die in past.roll.dice if die.name in chosen.dice],
        "choice": first(picks, "choice") or (chosen.choices[0] if len(chosen.choices) == 1 else ""),
        "again": again,
        "problem": wording.refusal(problem) if problem else "",
    }
    return dialogs.show(request, scene, "reaction", context)


@never_cache
@campaign_view
def live_cards(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    """The part of each card that changes after it is drawn. It has its own request to keep the page's cheap."""
    scene, keys = access.scene_or_404(viewer, scene_key), dialogs.picks_of(request).get("e", [])[-CARDS_AT_ONCE:]
    cards = access.cards(viewer, scene).filter(event__campaign=viewer.campaign, event__key__in=keys)
    events = [card.event for card in cards]
    parts = LiveParts(Wording(Roster.of(viewer)), scene, events)
    reactions = reactions_to(viewer, scene, parts.revisable)
    return HttpResponse("".join(parts.html(event, reactions[event.key]) for event in events))


def _refused(request: HttpRequest, viewer: Viewer, scene: Scene, *reasons: Refusal) -> HttpResponse:
    wording = Wording(Roster.of(viewer))
    return dialogs.show(request, scene, "refused", {"reasons": [wording.refusal(reason) for reason in reasons]})
