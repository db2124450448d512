import re
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.audiences import characters_within, readers_of
from campaigns.ids import KEY_LENGTH
from campaigns.pictures import redraw
from posts import access
from posts.models import Picture, Post, Scene

PICTURES_A_DAY = 200
_ADDRESS = re.compile(rf"/pictures/([a-z0-9]{{{KEY_LENGTH}}})/")


def upload_picture(viewer: Viewer, scene: Scene, upload: "File[Any]") -> Picture:
    """Raises ValidationError."""
    member = campaign_access.require_member(viewer)
    if not access.can_post(viewer, scene):
        raise Http404
    if member.pictures.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= PICTURES_A_DAY:
        raise ValidationError(_("You can upload up to %(limit)s pictures a day.") % {"limit": PICTURES_A_DAY})
    return Picture.objects.create(campaign=viewer.campaign, uploader=member, file=redraw(upload))


def keys_in(text: str) -> set[str]:
    return set(_ADDRESS.findall(text))


def note_pictures(post: Post) -> None:
    """Link the post to its author's own pictures. Pasting the address of another's must not show it to new readers."""
    if keys := keys_in(post.text):
        post.pictures.add(*Picture.objects.filter(uploader=post.author_id, key__in=keys))


def share_pictures_with_quotations(post: Post) -> None:
    """Before a post changes, link its pictures to later quotations of it, if all their readers could see them."""
    readers = readers_of(post.audience)
    for picture in post.pictures.all():
        if (address := f'/pictures/{picture.key}/"') in post.html:
            quotations = post.scene.posts.filter(sequence__gt=post.sequence, html__contains=address)
            picture.posts.add(*(one for one in quotations if characters_within(readers_of(one.audience), readers)))
