"""The roll builder, and the suggestions that help with typing a tag."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters import access as character_access
from characters.belongings.display import pick_of
from characters.roster import Roster
from posts import access, markup
from posts.actions.drafts import add_to_draft
from posts.actions.saved_rolls import forget_roll, save_roll, saved_rolls
from posts.builder import menu, suggestions
from posts.builder.context import BuilderContext
from posts.builder.entries import picks_from_a_sheet
from posts.builder.fields import Field, Option, Picks, first, options_of, with_wounds
from posts.builder.rolls import SUBJECT, BuiltTag, RollForm
from posts.fights.weapons import with_a_weapon
from posts.forms.composer import TextField
from posts.models import Scene
from posts.views import dialogs
from posts.wording import Wording
from posts.writing.forecast import forecast
from posts.writing.lookahead import in_the_draft
from posts.writing.plan import vocabulary
from posts.writing.resuming import resume
from posts.writing.usables import Offered, offered
from rules import limits
from rules.bearing import usable
from rules.common.permission_requests import can_ask_permission
from rules.effects import things
from rules.effects.creatures import SPAWN
from rules.play import DryRun
from rules.refusals import Refused
from rules.system import System
from rules.tags.kinds import Span
from rules.tags.names import exact
from rules.tags.verbs import LABEL, Acting, Verb
from rules.tags.who import Who

ALL_VERBS = "all"


@never_cache
@campaign_view
def build(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    scene, picks = dialogs.writable_scene(viewer, scene_key), dialogs.picks_of(request)
    voice = first(picks, "voice") or resume(viewer, scene).voice
    return respond(request, BuilderContext.of(viewer, scene, voice), voice, scene)


def respond(request: HttpRequest, context: BuilderContext, voice: str, scene: Scene | None) -> HttpResponse:
    """With no scene, it is a dialog that writes a tag for later, and offers to roll nothing."""
    viewer, picks = context.wording.roster.viewer, dialogs.picks_of(request)
    # Whose saved rolls these are. A verb that needs someone may go on to pick its own actor.
    owner = context.actor(first(picks, "as"))
    page_context: dict[str, Any] = {}
    if first(picks, "verb") == ALL_VERBS:
        entries = menu.every_verb(context, owner or "")
        page_context = _link_context(voice, owner) | {"tabs": menu.tabs(context, owner or "", None), "entries": entries}
        return dialogs.show(request, scene, "verbs", page_context)

    action = request.POST.get("do", "")
    if "forget" in request.POST:
        forget_roll(viewer, first(picks, "forget"))
    if saved := saved_rolls(viewer, owner).filter(key=first(picks, "saved")).first():
        picks = {**saved.picks, "as": [owner or ""]}
    fresh = not saved and request.method == "GET" and picks.keys() <= {"verb", "voice", "as"}
    form = RollForm(context, context.verb(first(picks, "verb")) or menu.usual_verb(context, owner), picks)
    form = with_a_weapon(form, scene, fresh=fresh)
    built = form.build()
    later = in_the_draft(viewer, scene, voice, built.tag) if scene and built.run and not form.is_passage else None
    works = not built.refusal or (action == "insert" and later and not later.refusal)
    if action in ("insert", "roll") and built.tag and works:
        return _insert_tag(request, viewer, scene, built, voice, roll=action == "roll" and not form.is_passage)
    owner = form.actor if form.takes_actor else owner
    if action == "save" and built.run:
        try:
            saved = save_roll(
                viewer, owner, first(picks, "name").strip() or _name(form, built), _picks_to_save(form, built)
            )
        except Refused as error:
            page_context["problem"] = context.wording.refusal(error.refusal)
    page_context |= _form_context(form, built) | _later_context(built, later, context.wording)
    page_context |= {"saved": saved, "saved_rolls": saved_rolls(viewer, owner)}
    return dialogs.show(request, scene, "roll", page_context | _link_context(voice, owner))


def _link_context(voice: str, owner: str | None) -> dict[str, Any]:
    """What every link of the builder carries along."""
    return {"voice": voice, "owner": owner or "", "keep": urlencode({"voice": voice, "as": owner or ""})}


def _insert_tag(
    request: HttpRequest, viewer: Viewer, scene: Scene | None, built: BuiltTag, voice: str, *, roll: bool
) -> HttpResponse:
    if not scene or dialogs.in_dialog(request):
        return JsonResponse({"text": built.tag, "closer": built.closer, "roll": roll} | _spot(request, viewer, built))
    add_to_draft(
        viewer, scene, built.tag + built.closer, voice=voice if voice in access.voices(viewer, scene) else None
    )
    return redirect(f"{scene.get_absolute_url()}#composer")


def _spot(request: HttpRequest, viewer: Viewer, built: BuiltTag) -> dict[str, Any]:
    """Where the tag must go, if it would not run at the caret. A passage goes around the words selected."""
    caret = request.POST.get("caret", "")[:9]
    if not caret.isdecimal() or (built.closer and "selected" in request.POST):
        return {}
    draft = TextField().clean(request.POST.get("draft"))
    return {"spot": asdict(markup.spot_for_tag(draft, int(caret), vocabulary(viewer.campaign.system)))}


def _form_context(form: RollForm, built: BuiltTag) -> dict[str, Any]:
    context, actor = form.context, form.actor
    nobody = not context.actor() and form.verb.acting is Acting.MAYBE
    rare = [field for field in built.fields if _is_rare(field)]
    return outcome_context(built, context.wording) | {
        "verb": menu.menu_item(context, form.verb),
        "tabs": menu.tabs(context, actor or "", form.verb),
        "advice": menu.advice(context, form.verb),
        "asked": menu.menu_item(context, form.asked) if form.asked else None,
        "askable": [menu.menu_item(context, verb) for verb in menu.askable(context)] if form.asked else [],
        "actors": context.actors if form.takes_actor and len(context.actors) + nobody > 1 else [],
        "may_be_nobody": nobody,
        "fields": [
            with_wounds(field, context.wording)
            for field in built.fields
            if not _is_rare(field) and (field.options or field.widget != "sum")
        ],
        "usables": _usables(form, built),
        "rare": rare,
        "rare_in_use": any(field.filled for field in rare),
        "can_ask_permission": built.run and can_ask_permission(built.run),
        "is_passage": form.is_passage,
        "declares": built.run and built.run.declares,
        "rolls_dice": _is_a_roll(form.verb) and (built.run is None or bool(built.run.low.result.rolls)),
        "name": _name(form, built),
    }


def _later_context(built: BuiltTag, later: DryRun | None, wording: Wording) -> dict[str, Any]:
    """What the draft's tags change. "Roll now" leaves them out, so both outcomes are shown."""
    if not later or not built.run:
        return {}
    if later.refusal:
        return {} if built.refusal else {"later": wording.refusal(later.refusal)}
    told = forecast(later, wording)
    if not built.refusal and told.summary == forecast(built.run, wording).summary:
        return {}
    return {"later": told.summary or told.title, "works_later": True}


def _usables(form: RollForm, built: BuiltTag) -> list[tuple[Option, Offered, int]]:
    """Each power or item on offer, with how many of an item there are."""
    field, world = next((one for one in built.fields if one.lists_usables), None), form.context.names.world
    if not field or not form.actor or form.asked:
        return []
    # Of a power and an item with one name, a tag means the power.
    own = {pick_of(entry.name): entry for entry in reversed(usable(world, form.actor))}
    entries = [own[option.value] for option in field.options]
    amounts = {thing.entry: thing.amount for thing in world[form.actor].things}
    offers = offered(world, form.actor, entries, form.context.wording)
    return [(option, one, amounts.get(one.entry.key, 0)) for option, one in zip(field.options, offers, strict=True)]


def outcome_context(built: BuiltTag, wording: Wording) -> dict[str, Any]:
    run = None if built.refusal else built.run
    gist = run.low.result.gist if run else ()
    return {
        "walk": [wording.note(one) for one in gist if one.code == "map.walks_up" and wording.shows(one)],
        "built": built,
        "refusal": wording.refusal(built.refusal) if built.refusal else "",
        "doubt": wording.refusal(doubt) if run and (doubt := run.doubt or run.warning) else "",
        "rulings": [wording.word(ruling) for ruling in run.low.result.rulings] if run else [],
        "forecast": forecast(run, wording) if run else None,
    }


def _is_a_roll(verb: Verb) -> bool:
    """False for verbs that only apply something, such as wounds or time."""
    return verb.requestable or not (isinstance(verb.subject, Who | Span) or verb in (*things.VERBS, SPAWN))


def _is_rare(field: Field) -> bool:
    return field.clause is not None and not (field.required or field.clause.usual or field.clause.in_answers)


def _name(form: RollForm, built: BuiltTag) -> str:
    label = next((field.typed for field in built.fields if field.clause is LABEL), "")
    chosen = [" + ".join(option.label for option in field.chosen) or field.typed for field in built.fields[:2]]
    title = (
        []
        if form.verb.words == System.of(form.context.names.world).check.words
        else [menu.menu_item(form.context, form.verb).title]
    )
    return label or " · ".join(filter(None, [*title, *chosen]))


def _picks_to_save(form: RollForm, built: BuiltTag) -> Picks:
    picks = {"verb": [form.verb.key], "asked": [form.asked.key] if form.asked else []}
    for field in (*built.fields, *(field.inner for field in built.fields if field.inner)):
        picks |= {field.name: list(field.picked), f"{field.name}.typed": [field.typed] if field.typed else []}
    return {name: values for name, values in picks.items() if values}


@campaign_view
def from_the_sheet(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    """Open the builder, with a trait, a power or a thing picked, in the scene where that character last played."""
    character = character_access.sheet_or_404(viewer, key)
    if not character_access.can_speak_as(viewer, key):
        raise Http404
    open_scenes = access.scenes(viewer).filter(closed=False, out_of_character=False).order_by("-pk")
    scenes = {scene.pk: scene for scene in open_scenes if key in access.cast(viewer, scene)}
    if not scenes:
        name = Roster.of(viewer).name(key)
        messages.info(request, _("%(name)s is in no open scene, so there is nowhere to roll yet.") % {"name": name})
        return redirect(character)
    posts = character.posts.filter(Roster.of(viewer).readable_filter("reach"), scene__in=scenes).order_by("-pk")
    scene = scenes[posts.values_list("scene", flat=True).first() or next(iter(scenes))]
    if picks := picks_from_a_sheet(key, dialogs.picks_of(request)):
        return redirect(f"{scene.get_absolute_url()}#roll?{urlencode(picks)}")
    context = BuilderContext.of(viewer, scene, key)
    check = System.of(context.names.world).check
    assert check.subject
    options = [(option.label, option.value) for option in options_of(check.subject, context.names, context.language)]
    picked = [value for _label, value in exact(request.GET.get("trait", ""), options)]
    query = urlencode({"verb": check.key, "as": key, SUBJECT: picked}, doseq=True)
    return redirect(f"{scene.get_absolute_url()}#roll?{query}")


@never_cache
@campaign_view
def suggest(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    scene = dialogs.writable_scene(viewer, scene_key)
    return suggestions_for(request, viewer, lambda voice: BuilderContext.of(viewer, scene, voice))


def suggestions_for(request: HttpRequest, viewer: Viewer, context_of: Callable[[str], BuilderContext]) -> HttpResponse:
    picks = dialogs.picks_of(request)
    typed = first(picks, "typed")[: limits.TAG_LENGTH]
    if first(picks, "key") == "@":
        found = suggestions.people(viewer, typed)
    else:
        found = suggestions.in_a_tag(context_of(first(picks, "voice")), typed)
    if not found:
        return HttpResponse(status=204)
    return render(request, "posts/builder/suggestions.html", {"suggestions": found})
