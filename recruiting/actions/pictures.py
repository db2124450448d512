from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction

from accounts.models import User
from campaigns.actions import TableError
from campaigns.pictures import redraw
from recruiting import limits
from recruiting.actions.applications import require_pending
from recruiting.models import Application, Picture


def upload_picture(user: User, application: Application, upload: "File[Any]") -> Picture:
    """Raises ValidationError."""
    try:
        require_pending(application)
        limits.PICTURES.require(user, Picture.objects.filter(uploader=user, created_at__gt=limits.a_day_ago()).count())
    except TableError as error:
        raise ValidationError(str(error)) from None
    return application.pictures.create(uploader=user, file=redraw(upload))


def delete_file(instance: Picture, **sent: Any) -> None:
    transaction.on_commit(lambda: instance.file.delete(save=False))
