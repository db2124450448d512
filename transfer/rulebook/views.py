from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import access
from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view
from chronicle.files import file_name
from jobs import access as job_access
from jobs import actions as job_actions
from jobs.models import State
from jobs.views import start_and_show
from rulebook import files
from transfer.forms import LimitedFileField

READING, WRITING = "read-rulebook", "write-rulebook"


class UploadForm(forms.Form):
    file = LimitedFileField(
        label=gettext_lazy("Rulebook file (TOML)"),
        megabytes=files.MAX_MEGABYTES,
        accept=".toml,.txt",
        has_command=False,
    )
    replace = forms.BooleanField(label=gettext_lazy("Delete the entries that are not in the file"), required=False)


@campaign_view
def export(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    disposition = content_disposition_header(True, file_name(viewer.campaign, "toml")) or ""
    text = files.exported(viewer.campaign)
    return HttpResponse(text, "application/toml; charset=utf-8", headers={"Content-Disposition": disposition})


@campaign_view
def upload(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        # A GM reviews one file at a time.
        for earlier in job_access.of_kind(viewer, READING):
            job_actions.discard(earlier)
        file = form.cleaned_data["file"]
        arguments = {"name": file.name, "replace": form.cleaned_data["replace"]}
        return start_and_show(request, READING, arguments, viewer=viewer, upload=file)
    context = {
        "tab": "rulebook",
        "title": _("Import a rulebook"),
        "intro": _("Each entry of the file replaces the one of its name. You will see what would change first."),
        "form": form,
        "submit": _("Read the file"),
        "topic": "rulebook",
        "cancel_url": reverse("rulebook:book", args=[viewer.campaign.key]),
    }
    return render(request, "transfer/upload.html", context)


@campaign_view
def review(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    job = job_access.of_kind(viewer, READING).first()
    if job is None:
        # It may be a second click on the button.
        writing = job_access.of_kind(viewer, WRITING).first() if request.method == "POST" else None
        return redirect(writing) if writing else redirect("transfer:upload_rulebook", viewer.campaign.key)
    if request.method == "POST":
        if request.POST.get("seen") == job.attempt and job.result.get("stamp"):
            job_actions.start_next_step(job, WRITING, job.arguments | {"stamp": job.result["stamp"]})
            return redirect(job)
        messages.warning(request, _("Another file has been uploaded since. Nothing has been added: look at this one."))
    if job.state != State.DONE:
        return redirect(job)
    context = {
        "tab": "rulebook",
        "name": job.arguments["name"],
        "preview": mark_safe(job.result["html"]),
        "can_import": bool(job.result["stamp"]),
        "seen": job.attempt,
    }
    return render(request, "rulebook/review.html", context)
