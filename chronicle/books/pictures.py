"""A book's pictures. They are read from this site's own storage: nothing is ever fetched."""

import re
from base64 import b64encode
from dataclasses import dataclass, field
from io import BytesIO
from typing import IO

from django.core.files.storage import default_storage
from django.http import Http404
from PIL import Image

from campaigns.access import Viewer
from characters.roster import Roster
from chronicle import access
from posts import access as post_access
from posts.maps.access import snapshot_or_404
from posts.maps.drawing import snapshot_picture
from posts.models import Snapshot

PORTRAIT_SIDE = 320


@dataclass(frozen=True)
class DrawnMap:
    """A map as it stood. It is drawn for its reader when the book asks for it, and never stored."""

    snapshot: Snapshot
    roster: Roster = field(compare=False)


# A stored file's name, or a map.
Picture = str | DrawnMap


def picture_at(viewer: Viewer, address: str) -> Picture | None:
    """What is behind a picture's address, if it is this campaign's and this reader may see it."""
    if found := re.fullmatch(rf"/c/{viewer.campaign.key}/s/(\w+)/e/(\w+)/map/", address):
        try:
            return DrawnMap(
                snapshot_or_404(viewer, post_access.scene_or_404(viewer, found[1]), found[2]), Roster.of(viewer)
            )
        except Http404:
            return None
    return upload_at(viewer, address)


def upload_at(viewer: Viewer, address: str) -> str | None:
    """Like `picture_at`, for stored files alone."""
    if (cover := viewer.campaign.cover.name) and address == viewer.campaign.cover_url:
        return cover if default_storage.exists(cover) else None
    found = re.fullmatch(rf"/c/{viewer.campaign.key}/(?:\w+/)?pictures/([a-z0-9]+)/", address)
    for lookup in (post_access.picture_or_404, access.page_picture_or_404) if found else ():
        try:
            name = str(lookup(viewer, found[1]).file.name)  # type: ignore[index]
        except Http404:
            continue
        return name if default_storage.exists(name) else None
    return None


def portraits(viewer: Viewer) -> dict[str, str]:
    """The portrait file of each character that this reader knows, by key."""
    roster = Roster.of(viewer)
    files = {key: person.portrait for key, person in roster.people.items() if roster.portrait_url(key)}
    return {key: name for key, name in files.items() if default_storage.exists(name)}


def _open(picture: Picture) -> IO[bytes]:
    if isinstance(picture, DrawnMap):
        return BytesIO(snapshot_picture(picture.roster, picture.snapshot))
    return default_storage.open(picture)


def data_address(picture: Picture) -> str:
    kind = "jpeg" if isinstance(picture, DrawnMap) else "webp"
    with _open(picture) as file:
        return f"data:image/{kind};base64,{b64encode(file.read()).decode()}"


def as_jpeg(name: Picture, side: int | None = None) -> bytes:
    """E-readers show no WebP."""
    with _open(name) as file, Image.open(file) as picture:
        flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")).convert("RGB")
    if side:
        flat.thumbnail((side, side))
    drawn = BytesIO()
    flat.save(drawn, "JPEG", quality=85)
    return drawn.getvalue()
