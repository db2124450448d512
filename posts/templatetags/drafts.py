from django import template

from campaigns.access import Viewer
from posts import access
from posts.models import Scene

register = template.Library()


@register.inclusion_tag("posts/saved_draft.html")
def saved_draft(viewer: Viewer, scene: Scene) -> dict[str, str]:
    draft = access.draft(viewer, scene)
    return {"text": draft.text.strip() if draft else ""}
