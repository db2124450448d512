from django import template

from campaigns.access import Viewer
from posts import access
from posts.models import Scene

register = template.Library()


@register.inclusion_tag("posts/kept_draft.html")
def kept_draft(viewer: Viewer, scene: Scene) -> dict[str, str]:
    draft = access.draft(viewer, scene)
    return {"text": draft.text.strip() if draft else ""}
