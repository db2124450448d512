from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import access
from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view
from jobs import access as job_access
from jobs import actions as job_actions
from jobs.models import Job, State
from jobs.views import start_and_show
from transfer.forms import LimitedFileField
from transfer.spreadsheet import dates
from transfer.spreadsheet.sheets import MAX_MEGABYTES

READING, ADDING = "read-sheet", "add-posts"


class UploadForm(forms.Form):
    sheet = LimitedFileField(
        label=gettext_lazy("Spreadsheet (CSV or XLSX)"), megabytes=MAX_MEGABYTES, accept=".csv,.tsv,.txt,.xlsx"
    )


@campaign_view
def upload(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        # A GM reviews one file at a time.
        for earlier in _jobs(viewer, READING):
            job_actions.discard(earlier)
        file = form.cleaned_data["sheet"]
        return start_and_show(request, READING, {"name": file.name}, viewer=viewer, upload=file)
    context = {
        "tab": "chronicle",
        "title": _("Add past posts"),
        "intro": _("You will see what would be made before anything is."),
        "form": form,
        "submit": _("Read the file"),
        "cancel_url": viewer.campaign.get_absolute_url(),
    }
    return render(request, "transfer/spreadsheet/upload.html", context)


@campaign_view
def review(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    job = _jobs(viewer, READING).first()
    if job is None:
        # It may be a second click on the button.
        adding = _jobs(viewer, ADDING).first() if request.method == "POST" else None
        return redirect(adding) if adding else redirect("transfer:upload_posts", viewer.campaign.key)
    if request.method == "POST":
        if request.POST.get("seen") == job.attempt and "html" in job.result:
            return _confirm(request, job)
        messages.warning(request, _("Another file has been uploaded since. Nothing has been added: look at this one."))
    if job.state != State.DONE:
        return redirect(job)
    order = request.GET.get("first")
    if order in (dates.DAY_FIRST, dates.MONTH_FIRST) and order != job.arguments.get("first"):
        job_actions.start_next_step(job, READING, job.arguments | {"first": order})
        return redirect(job)
    if question := job.result.get("question"):
        return render(request, "transfer/spreadsheet/which_order.html", {"tab": "chronicle", "question": question})
    context = {
        "tab": "chronicle",
        "preview": mark_safe(job.result["html"]),
        "new_posts": job.result["new_posts"],
        "seen": job.attempt,
    }
    return render(request, "transfer/spreadsheet/review.html", context)


def _jobs(viewer: Viewer, kind: str) -> QuerySet[Job]:
    return job_access.jobs(viewer.user).filter(campaign=viewer.campaign, kind=kind)


def _confirm(request: HttpRequest, job: Job) -> HttpResponse:
    choices = {name: choice for name in job.result["speakers"] if (choice := request.POST.get(f"as:{name}"))}
    confirmed = {"choices": choices, "already_here": job.result["already_here"]}
    job_actions.start_next_step(job, ADDING, job.arguments | confirmed)
    return redirect(job)
