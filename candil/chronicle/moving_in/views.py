import hashlib
from itertools import islice
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from campaigns import access
from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view
from candil.chronicle.files import LimitedFileField
from candil.chronicle.moving_in import actions, dates, plans, waiting_room
from candil.chronicle.moving_in.problems import SheetError, WhichOrder
from candil.chronicle.moving_in.sheets import MAX_MEGABYTES, Entry, Sheet, read_sheet
from characters.roster import Roster
from posts import markup

POSTS_SHOWN = 3
WARNINGS_SHOWN = 50


class UploadForm(forms.Form):
    sheet = LimitedFileField(
        label=gettext_lazy("Spreadsheet (CSV or XLSX)"), megabytes=MAX_MEGABYTES, accept=".csv,.tsv,.txt,.xlsx"
    )


@campaign_view
def upload(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    gm = access.require_gm(viewer)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        waiting_room.keep(gm, form.cleaned_data["sheet"])
        return redirect("moving_in:review", viewer.campaign.key)
    context = {
        "tab": "chronicle",
        "title": _("Add past posts"),
        "intro": _("You will see what would be made before anything is."),
        "form": form,
        "submit": _("Read the file"),
        "cancel_url": viewer.campaign.get_absolute_url(),
    }
    return render(request, "chronicle/moving_in/upload.html", context)


@campaign_view
def review(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    gm, key = access.require_gm(viewer), viewer.campaign.key
    if (data := waiting_room.kept(gm)) is None:
        # A second click on the button, once the first has done it all.
        return redirect(viewer.campaign) if request.method == "POST" else redirect("moving_in:upload", key)
    order = request.GET.get("first") if request.GET.get("first") in (dates.DAY_FIRST, dates.MONTH_FIRST) else None
    seen = hashlib.sha256(data).hexdigest()
    try:
        sheet = read_sheet(data, timezone.get_current_timezone(), order)
        plan = plans.plan_move(viewer, sheet)
        if request.method == "POST" and request.POST.get("seen") == seen:
            return _confirm(request, viewer, plan)
    except WhichOrder as question:
        return render(request, "chronicle/moving_in/which_order.html", {"tab": "chronicle", "question": question})
    except SheetError as error:
        messages.error(request, str(error))
        return redirect("moving_in:upload", key)
    if request.method == "POST":
        messages.warning(request, _("Another file has been uploaded since. Nothing has been added: look at this one."))
    return render(request, "chronicle/moving_in/review.html", _preview(viewer, sheet, plan) | {"seen": seen})


def _confirm(request: HttpRequest, viewer: Viewer, plan: plans.Plan) -> HttpResponse:
    choices = {name: choice for name in plan.speakers if (choice := request.POST.get(f"as:{name}"))}
    added = actions.move_in(viewer, plan, choices)
    waiting_room.forget(access.require_gm(viewer))
    messages.success(request, ngettext("%(count)s post added.", "%(count)s posts added.", added) % {"count": added})
    return redirect(viewer.campaign)


def _preview(viewer: Viewer, sheet: Sheet, plan: plans.Plan) -> dict[str, Any]:
    people = [person for person in Roster.of(viewer).people.values() if person.approved]
    return {
        "tab": "chronicle",
        "sheet": sheet,
        "plan": plan,
        "people": people,
        "warnings": plan.warnings[:WARNINGS_SHOWN],
        "more_warnings": max(len(plan.warnings) - WARNINGS_SHOWN, 0),
        "first_posts": [(entry, _html(viewer, entry)) for entry in islice(plan.entries.values(), POSTS_SHOWN)],
    }


def _html(viewer: Viewer, entry: Entry) -> SafeString:
    written = plans.tamed(viewer, entry).written
    rendered = written.render(as_text={reference.slot for reference in written.references})

    def secret(slot: str) -> str:
        inside = mark_safe(markup.fill(rendered.passages[slot].html, secret))
        return format_html('<div class="passage"><span class="passage-for">{}</span> {}</div>', _("In secret"), inside)

    return mark_safe(markup.fill(rendered.body.html, secret))
