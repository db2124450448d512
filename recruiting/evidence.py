"""What a report would carry: the words and pictures that its reporter can see, and nothing around them."""

import re
from dataclasses import dataclass, field
from typing import Any

from django.http import Http404

from accounts.models import User
from campaigns.access import Viewer
from chronicle.books.pictures import upload_at
from notices.excerpts import lines_of
from posts.models import Post, Scene
from posts.reading.rendering import render_posts
from recruiting import access
from recruiting.models import Advert, Message, Profile
from rules.text import digest_of

MOST_PICTURES = 10
_ADDRESS = re.compile(r'<(?:img src|a href)="([^"]*)"')


@dataclass(frozen=True)
class Evidence:
    # The report's foreign key to it, by name.
    subject: dict[str, Any]
    author: User | None
    text: str
    # Stored files, by the address at which the reporter sees each.
    pictures: dict[str, str] = field(default_factory=dict)

    @property
    def fingerprint(self) -> str:
        return digest_of(repr((self.text, self.pictures)))


def of_post(viewer: Viewer, scene: Scene, post: Post) -> Evidence:
    """As drawn for this reader: the text as typed may hold secrets that are kept from them."""
    html = render_posts(viewer, scene, [post])[0].html
    if post.deleted or not html:
        raise Http404
    addresses = list(dict.fromkeys(_ADDRESS.findall(html)))
    uploads = [address for address in addresses if "/pictures/" in address][:MOST_PICTURES]
    pictures = {address: name for address in uploads if (name := upload_at(viewer, address))}
    # A link's words may hide where it leads.
    lines = [*(line.text for line in lines_of(html)), *(one for one in addresses if not one.startswith("/"))]
    return Evidence({"post": post}, post.author.user, "\n".join(lines), pictures)


def of_advert(advert: Advert) -> Evidence:
    parts = (advert.campaign.name, advert.text, advert.content_notes, advert.questions)
    cover = {advert.cover_url: advert.campaign.cover.name} if advert.campaign.cover else {}
    return Evidence({"advert": advert}, advert.author, "\n\n".join(filter(None, parts)), cover)


def of_message(message: Message) -> Evidence:
    if not message.text:
        raise Http404
    pictures = {one.get_absolute_url(): one.file.name for one in access.pictures_in(message)[:MOST_PICTURES]}
    return Evidence({"message": message}, message.author, message.text, pictures)


def of_profile(profile: Profile) -> Evidence:
    if not profile.about:
        raise Http404
    return Evidence({"profile": profile}, profile.user, profile.about)
