"""A character's page, and the form for its free texts."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view
from characters import access
from characters.actions.texts import write_texts
from characters.adapter import adapter_for
from characters.belongings.access import as_seen_by
from characters.creation import answers
from characters.creation.guide import guide_for
from characters.forms.texts import DescribeForm
from characters.last_seen import as_last_seen
from characters.models import Character, ExperienceRequest, Status
from characters.roster import Roster
from characters.sheets import fates, load_world
from rules.book import Being


@require_safe
@campaign_view
def sheet(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    character = access.character_or_404(viewer, key)
    if character.status == Status.DRAFT and access.can_describe(viewer, character):
        return redirect("characters:guide", viewer.campaign.key, key)
    with as_last_seen(viewer, character):
        return _sheet_page(request, viewer, character)


def _sheet_page(request: HttpRequest, viewer: Viewer, character: Character) -> HttpResponse:
    roster, adapter, key = Roster.of(viewer), adapter_for(viewer.campaign), character.key
    reads_sheet = roster.reads_sheet(character.key)
    context: dict[str, Any] = {
        "tab": "characters",
        "character": character,
        "name": roster.name(character.key),
        "portrait": roster.portrait_url(character.key),
        "adapter": adapter,
        "reads_sheet": reads_sheet,
        "texts": access.texts(viewer, character),
        "player_notes": access.player_notes(viewer, character),
        "requests": access.experience_requests(viewer, character).filter(state=ExperienceRequest.State.WAITING),
        "can_describe": access.can_describe(viewer, character),
        "can_spend": access.can_spend(viewer, character),
        "can_manage": campaign_access.can_manage(viewer),
        "admin_url": access.admin_url(viewer, character),
    }
    world = context["world"] = as_seen_by(load_world(viewer.campaign, [character]), roster)
    context["has_beings"] = bool(world.book.all(Being))
    context["other_counters"] = adapter.other_counters(world[key]) if reads_sheet else ()
    if reads_sheet or adapter.public_template:
        context |= adapter.sheet_context(character, world, roster) | {"fate": reads_sheet and fates(world).get(key)}
    if character.status == Status.SUBMITTED:
        guide = guide_for(viewer.campaign)
        review = answers.Review.of(guide, answers.on_sheet(character))
        context |= {
            "review": review,
            "summary": [(step, review.at(step.key)) for step in guide.steps],
            "seen": answers.fingerprint(character),
        }
    return render(request, "characters/sheet.html", context)


@campaign_view
def describe(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    character = access.describable_or_404(viewer, key)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = DescribeForm(*sent, character=character, texts=access.texts(viewer, character))
    if form.is_valid():
        write_texts(viewer, character, **form.changes, **form.portrait_change)
        messages.success(request, _("Saved."))
        return redirect(character)
    context = {
        "tab": "characters",
        "title": _("Portrait and texts of %(name)s") % {"name": character.name},
        "form": form,
        "cancel_url": character.get_absolute_url(),
    }
    return render(request, "campaigns/form.html", context)
