"""The composer's buttons. Each keeps the draft, and answers with the page or, to its script, with its parts."""

from dataclasses import replace
from itertools import permutations
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views import campaign_view
from posts import access
from posts.actions.drafts import add_to_draft, change_draft
from posts.actions.roll_first import Pick, roll_first, roll_key
from posts.forms.composer import PostForm, TextField
from posts.models import Scene
from posts.reading import paging
from posts.views.composing import FormOutcome, composer_context, save_as_draft, send
from posts.views.read import render_scene
from posts.views.signed_out import ask_to_sign_in, from_script, is_owner
from posts.writing.asides import as_text
from posts.writing.draft import PostRefused, Writing
from posts.writing.plan import plan_post
from posts.writing.quoting import quotation
from posts.writing.respelling import respelled
from posts.writing.resuming import answer_to, appended, resume
from rules.dice import SystemDice
from rules.tags.pieces import quote_if_needed


@never_cache
def reply(request: HttpRequest, campaign_key: str, scene_key: str) -> HttpResponseBase:
    back_to = reverse("posts:scene", args=[campaign_key, scene_key]) + "#composer"
    if not request.user.is_authenticated:
        return ask_to_sign_in(request, scene_key, back_to)
    return _reply(request, campaign_key, scene_key=scene_key, back_to=back_to)


@campaign_view
def _reply(request: HttpRequest, viewer: Viewer, scene_key: str, back_to: str) -> HttpResponse:
    campaign_access.require_member(viewer)
    scene = access.scene_or_404(viewer, scene_key)
    if not is_owner(viewer, request.POST or request.GET):
        return ask_to_sign_in(request, scene_key, back_to)
    if request.method == "POST":
        outcome = _carry_out(viewer, scene, request.POST)
    elif from_script(request):
        outcome = FormOutcome(resume(viewer, scene))
    else:
        return redirect(back_to)
    if outcome.sent and not from_script(request):
        return redirect(paging.url_of(viewer, scene, outcome.sent))
    last = access.last_post(viewer, scene)
    composer = composer_context(request, viewer, scene, [last] if last else [], outcome)
    if not from_script(request):
        return render_scene(request, viewer, scene, paging.latest(viewer, scene), composer)
    return JsonResponse(_for_script(request, scene, outcome, composer))


def _carry_out(viewer: Viewer, scene: Scene, form: QueryDict) -> FormOutcome:
    typed = PostForm(form).writing()
    if "everyone" in form:
        typed = replace(typed, to=None)
    if "resolve" in form and (resolved := _resolve(viewer, scene, typed, form)):
        return resolved
    pick = _pick(form)
    if pick and access.post_with_draft_key(viewer, scene, roll_key(typed, pick)):
        return FormOutcome(resume(viewer, scene))
    if at := form.get("send_as_text") or form.get("as_text"):
        typed = replace(typed, text=as_text(typed.text, plan_post(viewer, scene, typed).mistakes, at))
    elif at := form.get("respell"):
        typed = replace(typed, text=respelled(typed.text, plan_post(viewer, scene, typed).mistakes, at))
    key = form.get("quote") or form.get("answer")
    only_saves = form.keys() & {"preview", "everyone", "resolve", "as_text", "respell"}
    if not (pick or key or only_saves):
        return send(viewer, scene, typed)
    saved = save_as_draft(viewer, scene, typed)
    if saved.sent or saved.mistakes or saved.other:
        return saved
    if key:
        return FormOutcome(_answer(viewer, scene, key, form))
    if only_saves or not pick:
        return saved
    if not saved.saved_as_typed(typed):
        return replace(saved.explained(typed), roll=f"{pick.at}:{pick.text}")
    try:
        writing = replace(saved.writing, confirmed="confirmed_roll" in form)
        return FormOutcome(roll_first(viewer, scene, writing, pick, roll_key(typed, pick), dice=SystemDice()))
    except PostRefused as refused:
        return FormOutcome(saved.writing, refused.mistakes, refused.doubts, roll=f"{pick.at}:{pick.text}")


def _pick(form: QueryDict) -> Pick | None:
    """A button that asks for a roll never publishes, whatever it holds."""
    if not form.keys() & {"roll", "confirmed_roll"}:
        return None
    at, _, text = TextField().clean(form.get("roll") or form.get("confirmed_roll")).partition(":")
    return Pick(int(at[:9]) if at.isdecimal() else -1, text)


def _resolve(viewer: Viewer, scene: Scene, mine: Writing, form: QueryDict) -> FormOutcome | None:
    """The author's choice between two versions holds only while the other is still the one that they saw."""
    draft = access.draft(viewer, scene)
    if draft is None or draft.revision != form.get("other"):
        return None

    def choose(theirs: Writing) -> Writing:
        if form["resolve"] == "theirs":
            return theirs
        if form["resolve"] == "mine" and theirs.revision == draft.revision:
            return replace(theirs, text=mine.text, voice=mine.voice, to=mine.to, next=mine.next)
        both = replace(appended(theirs, mine.text, mine.to), voice=mine.voice, next=theirs.next | mine.next)
        # If one text contains the other, as when only the addressees conflicted, keep just the longer.
        return replace(both, text=next((a for a, b in permutations([mine.text, theirs.text]) if b in a), both.text))

    return FormOutcome(change_draft(viewer, scene, choose))


@require_POST
@campaign_view
def quote(request: HttpRequest, viewer: Viewer, scene_key: str, post_key: str) -> HttpResponse:
    """Quoting or answering from a page that has no composer."""
    scene = access.scene_or_404(viewer, scene_key)
    _answer(viewer, scene, post_key, request.POST)
    return redirect(f"{scene.get_absolute_url()}#composer")


def _answer(viewer: Viewer, scene: Scene, post_key: str, form: QueryDict) -> Writing:
    post = access.post_or_404(viewer, scene, post_key.replace("\0", ""))
    if not (access.can_post(viewer, scene) or scene.closed):
        raise Http404
    text = "" if "answer" in form else quotation(viewer, post, TextField().clean(form.get("selection")))
    return add_to_draft(viewer, scene, text, to=answer_to(viewer, scene, post))


def _for_script(request: HttpRequest, scene: Scene, outcome: FormOutcome, composer: dict[str, Any]) -> dict[str, Any]:
    writing = composer["writing"]
    return {
        "draft": {
            "text": writing.text,
            "voice": writing.voice,
            "to": None if writing.to is None else sorted(writing.to),
            "next": sorted(writing.next),
        },
        "cast": {
            "voices": composer["voices"],
            "addressees": [(key, name, quote_if_needed(name)) for key, name in composer["addressees"]],
            "next": composer["nameable"],
        },
        "key": writing.key,
        "revision": None if outcome.other else writing.revision,
        "base": composer["base"],
        "round": writing.round,
        "seen": writing.seen,
        "sent": outcome.sent.key if outcome.sent else None,
        "refused": [reason.code for reason in (*outcome.mistakes, *outcome.doubts)],
        "parts": composer_parts(request, scene, composer),
    }


def composer_parts(request: HttpRequest, scene: Scene, composer: dict[str, Any]) -> dict[str, str]:
    context = {"scene": scene, "composer": composer}
    return {
        name: render_to_string(f"posts/composer_{name}.html", context, request).strip()
        for name in ("notice", "readers", "preview")
    }
