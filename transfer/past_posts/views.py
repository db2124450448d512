import tempfile
from typing import Any

from django.contrib import messages
from django.core.files import File
from django.core.files.base import ContentFile
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns import access
from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view
from jobs import access as job_access
from jobs import actions as job_actions
from jobs.models import Job, State
from jobs.views import start_and_show
from transfer.models import Import
from transfer.past_posts.forms import LayoutForm, UploadForm
from transfer.past_posts.reading import dates, uploads
from transfer.past_posts.undoing import corrected_again_by

READING, ADDING, UNDOING = "read-sheet", "add-posts", "undo-import"


@campaign_view
def upload(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        # A GM reviews one upload at a time.
        for earlier in job_access.of_kind(viewer, READING):
            job_actions.discard(earlier)
        return _start_reading(request, viewer, **form.cleaned_data)
    context = {
        "tab": "chronicle",
        "title": _("Add past posts"),
        "intro": _("You will see what would be made before anything is."),
        "form": form,
        "submit": _("Read the posts"),
        "cancel_url": viewer.campaign.get_absolute_url(),
        "imports": _imports(viewer).order_by("-pk"),
    }
    return render(request, "transfer/past_posts/upload.html", context)


def _start_reading(request: HttpRequest, viewer: Viewer, sheet: list[Any], pasted: str, scene: str) -> HttpResponse:
    if pasted:
        arguments = {"name": scene or _("Pasted text"), "scene": {"": scene}}
        return start_and_show(request, READING, arguments, viewer=viewer, upload=ContentFile(pasted.encode(), "pasted"))
    first, more = sheet[0].name, len(sheet) - 1
    if not more:
        return start_and_show(request, READING, {"name": first, "file": first}, viewer=viewer, upload=sheet[0])
    name = ngettext("%(file)s and %(count)s more file", "%(file)s and %(count)s more files", more)
    with tempfile.TemporaryFile() as packed:
        uploads.pack(((file.name, file) for file in sheet), packed)
        arguments = {"name": name % {"file": first, "count": more}}
        return start_and_show(request, READING, arguments, viewer=viewer, upload=File(packed, "files.zip"))


@campaign_view
def review(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    job = job_access.of_kind(viewer, READING).first()
    if job is None:
        # It may be a second click on the button.
        adding = job_access.of_kind(viewer, ADDING).first() if request.method == "POST" else None
        return redirect(adding) if adding else redirect("transfer:upload_posts", viewer.campaign.key)
    if job.state != State.DONE:
        return redirect(job)
    answered = request.method == "POST" and request.POST.get("seen") == job.attempt
    if request.method == "POST" and not answered:
        messages.warning(request, _("Another file has been uploaded since. Nothing has been added: look at this one."))
    order = request.GET.get("first")
    if order in (dates.DAY_FIRST, dates.MONTH_FIRST) and order != job.arguments.get("first"):
        return _next_step(job, READING, first=order)
    if job.result.get("layouts") and ("question" in job.result or "columns" in request.GET):
        return _ask_for_layout(request, job, answered)
    if question := job.result.get("question"):
        return render(request, "transfer/past_posts/which_order.html", {"tab": "chronicle", "question": question})
    if answered:
        return _confirm(request, job)
    context = {"tab": "chronicle", "preview": mark_safe(job.result["html"]), "job": job, "seen": job.attempt}
    return render(request, "transfer/past_posts/review.html", context)


def _next_step(job: Job, kind: str, **answers: Any) -> HttpResponse:
    job_actions.start_next_step(job, kind, job.arguments | answers)
    return redirect(job)


def _ask_for_layout(request: HttpRequest, job: Job, answered: bool) -> HttpResponse:
    [layout] = job.result["layouts"]
    so_far = {role: job.arguments.get(role, {}) for role in ("scene", "character")}
    given = {role: by_file.get(layout["file"], "") for role, by_file in so_far.items()}
    form = LayoutForm(request.POST if answered else None, layout, given)
    if form.is_valid():
        given_now = {role: so_far[role] | {layout["file"]: form.cleaned_data.get(role, "")} for role in so_far}
        return _next_step(job, READING, columns=job.arguments.get("columns", {}) | form.roles, **given_now)
    context = {
        "tab": "chronicle",
        "question": job.result.get("question"),
        "file": layout["file"].rpartition("/")[2],
        "form": form,
        "seen": job.attempt,
    }
    return render(request, "transfer/past_posts/columns.html", context)


def _confirm(request: HttpRequest, job: Job) -> HttpResponse:
    choices = {name: choice for name in job.result["speakers"] if (choice := request.POST.get(f"as:{name}"))}
    choices = job.arguments.get("choices", {}) | choices
    said = {title: request.POST.get(f"readers:{title}") for title in job.result.get("new_scenes", ())}
    private = {title: readers == "cast" for title, readers in said.items() if readers}
    if "hidden_rows" in request.POST:
        return _next_step(job, READING, choices=choices, private=private, hidden_rows=True)
    return _next_step(job, READING if "again" in request.POST else ADDING, choices=choices, private=private)


def _imports(viewer: Viewer) -> QuerySet[Import]:
    return viewer.campaign.imports.annotate(
        added=Count("origins", filter=Q(origins__corrects=False)),
        corrected=Count("origins", filter=Q(origins__corrects=True)),
    )


@campaign_view
def undo(request: HttpRequest, viewer: Viewer, import_key: str) -> HttpResponse:
    access.require_gm(viewer)
    source = get_object_or_404(_imports(viewer), key=import_key)
    later = corrected_again_by(source)
    if request.method == "POST" and not later:
        return start_and_show(request, UNDOING, {"import": source.key, "name": str(source)}, viewer=viewer)
    context = {
        "tab": "chronicle",
        "source": source,
        "later": later,
        "scenes": [one.scene for one in source.scenes.filter(made=True).select_related("scene")],
        "characters": [one.character for one in source.names.filter(made=True).select_related("character")],
    }
    return render(request, "transfer/past_posts/undo.html", context)
