"""The roll builder, opened from a field of an entry's form."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters.roster import Roster
from posts.builder.fields import Field, first
from posts.builder.menu import menu_item
from posts.rulebook.building import EntryContext, EntryTagForm
from posts.rulebook.stand_ins import names_for
from posts.views import dialogs
from posts.views.builder import ALL_VERBS
from posts.wording import Wording
from rulebook.labels import localized
from rules.book.formulas import TARGET
from rules.effects.scripts import MARGIN, SUCCESSES, TOTAL
from rules.system import System

# What it writes: the entry's roll, the tags that follow from it, a table's row, or tags with no target.
ROLL, OUTCOME, ROW, BEARER = "roll", "outcome", "row", "bearer"


@campaign_view
def build(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign_access.require_gm(viewer)
    picks = dialogs.picks_of(request)
    writes = first(picks, "writes")
    names = names_for(viewer, with_target=writes != BEARER)
    context = EntryContext(Wording(Roster.of(viewer)), names, of_the_roll=writes == ROLL)
    wants_all = first(picks, "verb") == ALL_VERBS
    verb = None if wants_all else context.verb(first(picks, "verb")) or context.usual_verbs[0]
    page: dict[str, Any] = {
        "tab": "rulebook",
        "writes": writes,
        "keep": urlencode({"writes": writes}),
        "tabs": [menu_item(context, one) for one in dict.fromkeys(filter(None, (*context.usual_verbs, verb)))],
        "has_more": not context.of_the_roll,
    }
    if verb is None:
        return _show(request, page | {"entries": [menu_item(context, one) for one in context.verbs]})
    form = EntryTagForm(context, verb, picks)
    built = form.build()
    if request.POST.get("do") == "insert" and built.tag:
        return JsonResponse({"text": built.tag})
    rare = [field for field in built.fields if _is_rare(field)]
    page |= {
        "verb": menu_item(context, verb),
        "built": built,
        "refusal": context.wording.refusal(built.refusal) if built.refusal else "",
        "actors": names.cast if form.takes_actor and len(names.cast) > 1 else (),
        "actor": form.actor,
        "fields": [field for field in built.fields if not _is_rare(field)],
        "rare": rare,
        "rare_in_use": any(field.filled for field in rare),
        "of_the_roll": [localized(words) for words in (SUCCESSES, MARGIN, TOTAL)] if writes == OUTCOME else [],
        "of_the_sheets": _traits(context, with_target=writes != BEARER),
    }
    return _show(request, page)


def _is_rare(field: Field) -> bool:
    """Whom a roll is against is as usual here as its difficulty."""
    return field.clause is not None and not (field.required or field.clause.usual or field.widget == "versus")


def _traits(context: EntryContext, *, with_target: bool) -> list[str]:
    """As a formula names them."""
    subject = System.of(context.names.world).check.subject
    own = [localized(choice.name) for choice in subject.choices(context.names)] if subject else []
    return own + [f"{localized(TARGET)}.{name}" for name in own if with_target]


def _show(request: HttpRequest, page: dict[str, Any]) -> HttpResponse:
    return render(request, "rulebook/builder.html" + "#dialog" * dialogs.in_dialog(request), page)
