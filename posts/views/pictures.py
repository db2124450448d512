from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import picture_queue, pictures
from campaigns.access import Viewer
from campaigns.views import campaign_view
from posts import access
from posts.actions.pictures import upload_picture


@require_POST
@campaign_view
def upload(request: HttpRequest, viewer: Viewer, scene_key: str) -> JsonResponse:
    scene = access.scene_or_404(viewer, scene_key)
    return answer_upload(request, lambda file: upload_picture(viewer, scene, file).get_absolute_url())


def answer_upload(request: HttpRequest, store: Callable[["File[Any]"], str]) -> JsonResponse:
    """For the composer's script. `store` returns the picture's address, or raises ValidationError."""
    if not (files := request.FILES.getlist("picture")):
        return JsonResponse({"error": _("Choose a picture first.")}, status=400)
    try:
        return JsonResponse({"address": store(files[0])})
    except ValidationError as error:
        busy = error.code == picture_queue.BUSY
        return JsonResponse({"error": " ".join(error.messages), "busy": busy}, status=429 if busy else 400)


@campaign_view
def picture(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponseBase:
    return pictures.serve(access.picture_or_404(viewer, key).file.name)
