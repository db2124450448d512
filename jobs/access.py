"""Only its owner sees a job, and only while they may still read everything that went into it."""

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns import access as campaign_access
from campaigns.access import Viewer, Visitor
from characters.roster import Roster
from jobs.models import KEPT_FOR, Job
from posts import access as post_access


def jobs(user: Visitor) -> QuerySet[Job]:
    """The user's jobs that have not expired. Check `is_visible` before showing one."""
    current = Job.objects.filter(user=user.pk).exclude(finished_at__lt=timezone.now() - KEPT_FOR)
    return current.select_related("user", "campaign", "viewed_as__user").order_by("-queued_at", "-pk")


def of_kind(viewer: Viewer, kind: str) -> QuerySet[Job]:
    return jobs(viewer.user).filter(campaign=viewer.campaign, kind=kind)


def unseen() -> QuerySet[Job]:
    """Everyone's jobs that have ended without their owners knowing."""
    return Job.objects.filter(finished_at__isnull=False, seen=False)


def is_visible(job: Job) -> bool:
    return job.campaign is None or _viewer(job, job.campaign.key) is not None


def job_or_404(user: Visitor, key: str) -> Job:
    job = get_object_or_404(jobs(user), key=key)
    if not is_visible(job):
        raise Http404
    return job


def viewer_or_404(job: Job) -> Viewer:
    """The viewer that the job works for, with their current rights."""
    assert job.campaign is not None
    viewer = campaign_access.viewer_or_404(job.user, job.campaign.key)
    if job.viewed_as_id is None:
        return viewer
    campaign_access.require_gm(viewer)
    return Viewer.of(get_object_or_404(campaign_access.members(viewer), pk=job.viewed_as_id), read_only=True)


def rights_of(viewer: Viewer) -> set[str]:
    """A name for each thing that lets this reader see more than a stranger would."""
    me = Roster.of(viewer).me
    powers = {"manages": campaign_access.can_manage(viewer), "is GM": viewer.is_gm, "reads all": viewer.reads_all}
    return {
        *(name for name, held in powers.items() if held),
        *(f"seat {key}" for key in me.members),
        *(f"character {key}" for key in me.characters),
        *(f"scene {scene.key} from {post_access.reads_from(viewer, scene)}" for scene in post_access.scenes(viewer)),
    }


def is_allowed(job: Job, session: SessionBase | None = None) -> bool:
    """Whether the owner still has every right that the job used. Given a session, "View as" is applied first."""
    for campaign_key, rights in job.rights.items():
        viewer = _viewer(job, campaign_key)
        if viewer is None:
            return False
        if session is not None and job.campaign_id:
            viewer = campaign_access.viewing_as(viewer, session)
        if not campaign_access.can_manage(viewer) and not rights_of(viewer).issuperset(rights):
            return False
    return True


def _viewer(job: Job, campaign_key: str) -> Viewer | None:
    try:
        return campaign_access.viewer_or_404(job.user, campaign_key)
    except Http404:
        return None
