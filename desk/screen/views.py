from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views import campaign_view
from campaigns.views.decorators import under_lock
from characters.access import waiting_for_gm
from characters.actions.create import create_character
from chronicle.pages.holders import clues
from desk import access
from desk.screen import notes, party, secrets
from desk.screen.forms import ExtrasForm, NoteForm


@campaign_view
@under_lock
def screen(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign_access.require_gm(viewer)
    form = ExtrasForm(request.POST or None, viewer.campaign)
    if form.is_valid():
        for name, text in form.cleaned_data["lines"].items():
            create_character(viewer, name, npc=True, gm_notes=text)
        return redirect("desk:screen", viewer.campaign.key)
    posts, earlier = secrets.secret_posts(viewer, slugify(request.GET.get("before", "")))
    context = {
        "tab": "screen",
        "prepared": access.prepared_posts(viewer).defer("text"),
        "party": party.party(viewer),
        "quiet": party.quiet(viewer),
        "requests": secrets.open_requests(viewer),
        "approvals": waiting_for_gm(viewer),
        "secret_posts": posts,
        "earlier": earlier,
        "unmet": secrets.unmet_characters(viewer),
        "clues": [one.page for one in clues(viewer) if not (one.public or one.holders)],
        "notes": notes.notes(viewer),
        "form": form,
    }
    return render(request, "desk/screen.html", context)


@campaign_view
@under_lock
def note(request: HttpRequest, viewer: Viewer, subject_key: str) -> HttpResponse:
    found = notes.note_or_404(viewer, subject_key)
    form = NoteForm(request.POST or None, initial={"text": found.text})
    if form.is_valid():
        notes.write_note(viewer, found.subject, form.cleaned_data["text"])
        return redirect(reverse("desk:screen", args=[viewer.campaign.key]) + "#sent")
    return render(request, "desk/note.html", {"tab": "screen", "form": form, "subject": found.subject})


@campaign_view
def pick_note(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found = notes.note_or_404(viewer, request.GET.get("on", ""))
    return redirect("desk:note", viewer.campaign.key, found.subject.key)
