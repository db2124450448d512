from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.forms import ProseField
from campaigns.ids import could_be_new_key, new_key
from campaigns.views import campaign_view
from characters import access as character_access
from characters.adapter import adapter_for
from characters.belongings.access import holders_of
from characters.casting import shared_keys_of
from characters.roster import Roster
from core.requests import parameter
from posts.rulebook import access, actions, trying
from posts.rulebook.checking import Mistaken
from posts.rulebook.stand_ins import choices_for
from rulebook import labels, mentions, stat_lines
from rulebook.forms import FORMS, Choices, EntryForm
from rulebook.labels import localized
from rulebook.plans import Plan
from rulebook.sections import sections_of
from rules.book import Being, Condition, Creature, Entry, write_entry


@campaign_view
def new(request: HttpRequest, viewer: Viewer, entry_kind: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    if entry_kind not in FORMS:
        raise Http404
    choices, key = choices_for(viewer), request.POST.get("key", "")
    if "stat_line" in request.POST and entry_kind == Creature.kind:
        return _from_a_stat_line(request, viewer, choices)
    # The form carries its entry's key, so that a double click makes one entry.
    key = key if could_be_new_key(key) and not _is_of_another_kind(choices, key, entry_kind) else new_key()
    values = _starting_values(request, viewer, entry_kind)
    form = FORMS[entry_kind](request.POST or None, values, choices, is_new=True)
    return _work_on(request, viewer, form, entry_kind, key)


@campaign_view
def edit(request: HttpRequest, viewer: Viewer, entry_key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    choices, kind = choices_for(viewer), request.POST.get("kind", "")
    if entry := choices.book.get(Entry, entry_key):
        form = FORMS[entry.kind](request.POST or None, _values_of(entry), choices)
        return _work_on(request, viewer, form, entry.kind, entry.key)
    if kind not in FORMS:
        raise Http404
    form = FORMS[kind](request.POST, {}, choices, is_new=True)
    form.add_error(None, _("It was deleted while you were editing it. Saving makes it anew."))
    address = reverse("rulebook:new", args=[viewer.campaign.key, kind])
    return _page(request, viewer, form, kind, new_key(), action=address)


@campaign_view
def delete(request: HttpRequest, viewer: Viewer, entry_key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    book = access.book(viewer)
    if not (entry := book.get(Entry, entry_key)):
        return redirect("rulebook:book", viewer.campaign.key)  # a second click
    name = localized(entry.name)
    if request.method == "POST":
        try:
            actions.delete(viewer, book, entry)
        except (Mistaken, TableError) as error:
            messages.error(request, str(error))
        else:
            messages.success(request, _("“%(name)s” is deleted. The rulebook's history can undo it.") % {"name": name})
            return redirect("rulebook:book", viewer.campaign.key)
    context = {
        "tab": "rulebook",
        "entry": entry,
        "name": name,
        "holders": holders_of(viewer.campaign, entry.key),
        "needed_by": [(one.key, localized(one.name)) for one in mentions.naming(entry, book)],
    }
    return render(request, "rulebook/delete.html", context)


def _work_on(request: HttpRequest, viewer: Viewer, form: EntryForm, kind: str, key: str) -> HttpResponse:
    if not (plan := _checked(viewer, form, kind, key)):
        return _page(request, viewer, form, kind, key)
    if "try" in request.POST:
        return _page(request, viewer, form, kind, key, tried=plan)
    try:
        actions.carry_out(viewer, plan)
    except TableError as error:
        form.add_error(None, str(error))
        return _page(request, viewer, form, kind, key)
    messages.success(request, _("“%(name)s” is saved.") % {"name": localized(plan.written[0].name)})
    return redirect("rulebook:entry", viewer.campaign.key, key)


def _checked(viewer: Viewer, form: EntryForm, kind: str, key: str) -> Plan | None:
    try:
        return actions.plan_entry(viewer, form.choices.book, kind, key, form.values()) if form.is_valid() else None
    except Mistaken as error:
        for problem in error.problems:
            form.add_mistake(problem.field, problem.cause, problem.html)
        return None


def _page(
    request: HttpRequest, viewer: Viewer, form: EntryForm, kind: str, key: str, tried: Plan | None = None, **more: Any
) -> HttpResponse:
    trial_form = trying.TrialForm(viewer, kind, request.POST) if trying.can_be_tried(kind) else None
    starts_a_creature = form.is_new and kind == Creature.kind
    context = {
        "tab": "rulebook",
        "form": form,
        "kind": kind,
        "key": key,
        "labels": labels.KINDS[kind],
        "name": "" if form.is_new else form.initial["name"],
        "has_target": kind not in (Condition.kind, Being.kind),
        "trial_form": trial_form,
        "trial": tried and trial_form and trying.try_entry(viewer, tried.after, tried.written[0], trial_form),
        "stylesheet": adapter_for(viewer.campaign).stylesheet,
        "starts_a_creature": starts_a_creature,
        "models": [one for one in Roster.of(viewer).people.values() if one.approved] if starts_a_creature else [],
    }
    return render(request, "rulebook/form.html", context | more)


def _from_a_stat_line(request: HttpRequest, viewer: Viewer, choices: Choices) -> HttpResponse:
    text = ProseField().to_python(request.POST["stat_line"]).replace("\0", "")
    too_long = len(text) > stat_lines.MAX_LENGTH
    line = None if too_long else stat_lines.StatLine(choices).read(text)
    form = FORMS[Creature.kind](None, {"secret": True} | (line.values if line else {}), choices, is_new=True)
    more: dict[str, Any] = {"stat_line": text, "line": line, "line_limit": too_long and stat_lines.MAX_LENGTH}
    address = reverse("rulebook:new", args=[viewer.campaign.key, Creature.kind])
    return _page(request, viewer, form, Creature.kind, new_key(), action=address, **more)


def _starting_values(request: HttpRequest, viewer: Viewer, kind: str) -> dict[str, Any]:
    """Nothing, or a copy of the entry or the character that the address names."""
    model = access.book(viewer).get(Entry, parameter(request, "like"))
    if model and model.kind == kind:
        return _values_of(model) | {"name": _("%(name)s (copy)") % {"name": localized(model.name)}}
    if kind != Creature.kind:
        return {}
    if not (key := parameter(request, "character")):
        return {"secret": True}
    character = character_access.character_or_404(viewer, key)
    own = {"name": character.name, "text": character.description, "secret": True}
    own |= {"feminine": True} if character.feminine else {}
    return own | sections_of(viewer.campaign).cast_of(character) | shared_keys_of(character, get_language() or "")


def _values_of(entry: Entry) -> dict[str, Any]:
    name, values = write_entry(entry)
    return {"name": name} | values


def _is_of_another_kind(choices: Choices, key: str, kind: str) -> bool:
    entry = choices.book.get(Entry, key)
    return entry is not None and entry.kind != kind
