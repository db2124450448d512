"""What a push says. A lock screen is public, so it holds headlines only: names and titles, never a post's words."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from core.text import truncated
from jobs import access as job_access
from jobs.models import Job
from jobs.tasks import task_of
from notices import access
from notices.models import TOPICS, Kind, Notice, Topic
from notices.push.models import ACCOUNT, JOBS, Preferences, Push
from notices.rendering import first_unread_path, render_notices

# RFC 8291 allows 4,096 bytes once encrypted, but Firefox on Android takes about 2,800. A character may take four.
LONGEST_TITLE = 100
LONGEST_LINE = 160
MOST_LINES = 3


@dataclass(frozen=True)
class Message:
    title: str
    body: str
    path: str
    # A message replaces any earlier one with the same tag.
    tag: str
    # It sounds even when it replaces another.
    urgent: bool = True


def subject_of(push: Push) -> tuple[str, int | None]:
    """The pushes with the same subject go as one message."""
    if push.notice is None:
        return ("job", push.job_id) if push.job_id else ("event", push.event_id)
    return ("scene", push.notice.scene_id) if push.notice.scene_id else ("notice", push.notice_id)


def about(user: User, chosen: Preferences, pushes: Sequence[Push]) -> Message | None:
    """The message for pushes of one subject, or None if they have been seen or have nothing left to say."""
    if event := pushes[0].event:
        if event.seen or ACCOUNT in chosen.muted:
            return None
        # The news of an application replaces its earlier news, as it does on the site.
        tag = event.path or f"{event.kind}:{event.detail[:50]}"
        return _message("Candil", [event.summary], event.get_absolute_url(), tag)
    if job := pushes[0].job:
        return None if JOBS in chosen.muted else _about_job(job)
    new = {push.notice.pk: push.notice for push in pushes if push.notice and _is_wanted(push.notice, chosen)}
    if not new:
        return None
    notices = list(new.values())
    if scene := notices[0].scene:
        # This message replaces the scene's earlier one, so it repeats what that one said and still holds.
        unseen = access.notices(user).filter(scene=scene, seen=False).select_related("scene")
        notices = [notice for notice in unseen if _is_wanted(notice, chosen)]
    rows = render_notices(user, sorted(notices, key=lambda one: Kind.values.index(one.kind)), posts_quoted=1)
    if not (news := [row.notice for row in rows if row.notice.pk in new]):
        return None
    path = first_unread_path(scene) if scene else rows[0].rendered.path
    urgent = any(TOPICS[Kind(notice.kind)] != Topic.POSTS for notice in news)
    return _message(rows[0].campaign, [row.rendered.headline for row in rows], path, path, urgent=urgent)


def _about_job(job: Job) -> Message | None:
    if job.seen or job.is_pending or not job_access.is_visible(job):
        return None
    path = job.get_absolute_url()
    return _message(job.campaign.name if job.campaign else "Candil", [task_of(job).headline], path, path)


def test() -> Message:
    return _message("Candil", [_("Notices reach this device.")], reverse("push:devices"), "test")


def _is_wanted(notice: Notice, chosen: Preferences) -> bool:
    return not notice.seen and TOPICS[Kind(notice.kind)] not in chosen.muted


def _message(title: str, lines: Sequence[str], path: str, tag: str, *, urgent: bool = True) -> Message:
    body = "\n".join(_cut(line, LONGEST_LINE) for line in list(dict.fromkeys(lines))[:MOST_LINES])
    return Message(_cut(title, LONGEST_TITLE), body, path, tag, urgent)


def _cut(text: str, length: int) -> str:
    # JSON takes six bytes for a control character.
    return "".join(char if char >= " " else " " for char in truncated(text, length))
