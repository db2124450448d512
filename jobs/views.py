from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files import File
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns import access as campaign_access
from campaigns.access import Viewer
from core import files
from jobs import access, actions
from jobs.models import Job, State
from jobs.tasks import JobError, task_of

# A worker with nothing to do takes a job within a second.
NO_WORKER_AFTER = timedelta(seconds=30)


def start_and_show(
    request: HttpRequest,
    kind: str,
    arguments: dict[str, Any] | None = None,
    *,
    viewer: Viewer | None = None,
    upload: "File[Any] | None" = None,
) -> HttpResponse:
    """Start a job, and redirect to its page."""
    try:
        return redirect(actions.start(request.user, kind, arguments, viewer=viewer, upload=upload))
    except JobError as error:
        messages.error(request, str(error))
        return redirect("jobs:list")


@require_safe
@login_required
def job_list(request: HttpRequest) -> HttpResponse:
    tasks = [task_of(job) for job in access.jobs(request.user) if access.is_visible(job)]
    return render(request, "jobs/list.html", {"tasks": tasks})


@require_safe
@login_required
def job(request: HttpRequest, job_key: str) -> HttpResponse:
    job = access.job_or_404(request.user, job_key)
    task, allowed = task_of(job), access.is_allowed(job, request.session)
    actions.see([job])
    if job.state == State.DONE and task.has_next_step and allowed:
        return redirect(job.result["link"])
    has_file = "file_name" in job.result and files.shared().exists(job.output_path)
    context = {"task": task, "allowed": allowed, "has_file": has_file, **_progress(job)}
    if job.campaign:
        viewer = campaign_access.viewer_or_404(request.user, job.campaign.key)
        context["viewer"] = campaign_access.viewing_as(viewer, request.session)
    return render(request, "jobs/job.html", context)


@require_safe
def progress(request: HttpRequest, job_key: str) -> HttpResponse:
    """Polled by the job's page. When the job ends or the user loses access, the whole page reloads."""
    job = access.jobs(request.user).filter(key=job_key).first()
    if job is None or not job.is_pending or not access.is_visible(job):
        return HttpResponseClientRefresh()
    return render(request, "jobs/job.html#progress", _progress(job))


def _progress(job: Job) -> dict[str, Any]:
    overdue = job.state == State.WAITING and job.queued_at < timezone.now() - NO_WORKER_AFTER
    recently_alive = Job.objects.filter(alive_at__gt=timezone.now() - NO_WORKER_AFTER)
    return {"job": job, "no_worker": overdue and not recently_alive.exists()}


@require_safe
@login_required
def file(request: HttpRequest, job_key: str) -> HttpResponseBase:
    job = access.job_or_404(request.user, job_key)
    if "file_name" not in job.result:
        raise Http404
    if not access.is_allowed(job, request.session) or not files.shared().exists(job.output_path):
        # The job's page explains why there is no file.
        return redirect(job)
    return files.shared().download(job.output_path, job.result["file_name"], job.result["content_type"])


@require_POST
@login_required
def discard(request: HttpRequest, job_key: str) -> HttpResponse:
    job = access.jobs(request.user).filter(key=job_key).first()
    if job and "cancel" in request.POST and not job.is_pending:
        messages.info(request, _("It had already ended, so it was not cancelled."))
        return redirect(job)
    if job:
        actions.discard(job)
        if job.is_pending:
            cancelled = _("It has been cancelled.")
            messages.success(request, f"{cancelled} {task_of(job).if_cancelled}".strip())
    return redirect("jobs:list")
