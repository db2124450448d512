"""A tag tried after those that its author has drafted, as the preview would try it."""

from campaigns.access import Viewer
from posts import access
from posts.models import Scene
from posts.writing.draft import Writing
from posts.writing.plan import plan_post
from rules.play import DryRun


def in_the_draft(viewer: Viewer, scene: Scene, voice: str, tag: str) -> DryRun | None:
    """The tag at the end of the stored draft. None if the draft has no tags, or has a mistake of its own."""
    if not tag or not (draft := access.draft(viewer, scene)) or "[" not in draft.text:
        return None
    plan = plan_post(viewer, scene, Writing(f"{draft.text}\n\n{tag}", voice))
    own = next((move for move in plan.runs if move.span[0] >= len(draft.text)), None)
    if not own or len(plan.runs) < 2 or plan.newcomers or any(one.span != own.span for one in plan.mistakes):
        return None
    return plan.runs[own]
