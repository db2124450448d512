"""Everything that is one person's own, as a zip. It goes through each app's `access`, so it holds nothing new."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models.fields.files import FieldFile
from django.template.loader import render_to_string
from django.utils.text import slugify

from accounts import history
from accounts.models import User
from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.models import Member
from characters import access as character_access
from characters.adapter import adapter_for
from characters.models import Character
from characters.roster import Roster
from characters.sheets import load_world
from jobs.progress import Progress
from notices.chats.models import DiscordId
from notices.models import Mailbox
from notices.push.models import Device, Preferences
from posts import access
from posts.models import Voice
from recruiting import own_data

JsonObject = dict[str, Any]


def write(user: User, file: IO[bytes], progress: Progress) -> None:
    """`progress` is told how many campaigns are done, and of how many."""
    seats = list(campaign_access.seats_of(user))
    with ZipFile(file, "w", ZIP_DEFLATED) as bundle:
        bundle.writestr("account.json", _json(_account(user) | own_data.of(user)))
        for picture in own_data.pictures_of(user):
            _add_picture(bundle, f"applications/{picture.key}", picture.file)
        for done, seat in enumerate(seats, 1):
            _add_campaign(bundle, seat)
            progress(done, len(seats))


def _json(value: JsonObject) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)


def _account(user: User) -> JsonObject:
    return {
        "name": user.username,
        "email": user.email,
        "language": user.language,
        "time_zone": user.time_zone,
        "joined": user.date_joined,
        "owns_the_site": user.is_superuser,
        "mail": Mailbox.objects.filter(user=user).values("choices", "digest_hour", "stopped").first(),
        "push": Preferences.objects.filter(user=user).values("muted", "quiet_from", "quiet_to").first(),
        "devices": list(Device.objects.filter(user=user).values("name", "created_at")),
        "discord_id": DiscordId.objects.filter(user=user).values_list("number", flat=True).first(),
        "history": [{"when": event.created_at, "what": event.summary} for event in history.of(user)],
        "seats": [
            {
                # Whoever has left a private campaign may not know what it is called today.
                "campaign": seat.campaign.name if seat.campaign.public or not seat.removed_at else None,
                "role": seat.role,
                "joined": seat.joined_at,
                "left": seat.removed_at,
            }
            for seat in user.memberships.filter(campaign__deleted_at=None).select_related("campaign").order_by("pk")
        ],
    }


def _add_campaign(bundle: ZipFile, seat: Member) -> None:
    viewer, folder = Viewer.of(seat), f"{slugify(seat.campaign.name)[:40]}-{seat.campaign.key}".lstrip("-")
    roster = Roster.of(viewer)
    characters = [character for character in seat.characters.order_by("pk") if roster.reads_sheet(character.key)]
    _add_list(bundle, f"{folder}/posts.json", _posts(viewer))
    _add_list(bundle, f"{folder}/drafts.json", _drafts(viewer))
    _add_list(bundle, f"{folder}/bookmarks.json", _bookmarks(viewer))
    _add_list(bundle, f"{folder}/saved-rolls.json", map(dict, seat.saved_rolls.values("name", "picks")))
    _add_list(bundle, f"{folder}/characters.json", (_character(viewer, character) for character in characters))
    for character in characters:
        stem = f"{folder}/characters/" + f"{slugify(character.name)[:40]}-{character.key}".lstrip("-")
        bundle.writestr(f"{stem}.html", _sheet(viewer, character))
        _add_picture(bundle, stem, character.portrait)
    for picture in seat.pictures.order_by("pk"):
        _add_picture(bundle, f"{folder}/pictures/{picture.key}", picture.file)


def _add_list(bundle: ZipFile, name: str, entries: Iterable[JsonObject]) -> None:
    """One entry at a time: a GM may have written tens of thousands of posts."""
    with bundle.open(name, "w", force_zip64=True) as file:
        file.write(b"[")
        for at, entry in enumerate(entries):
            file.write((",\n" if at else "\n").encode() + _json(entry).encode())
        file.write(b"\n]\n")


def _add_picture(bundle: ZipFile, stem: str, picture: FieldFile) -> None:
    if picture.name:
        with suppress(FileNotFoundError), picture.open("rb") as file:
            bundle.writestr(stem + PurePosixPath(picture.name).suffix, file.read())


def _posts(viewer: Viewer) -> Iterator[JsonObject]:
    roster = Roster.of(viewer)
    for scene in access.scenes(viewer).order_by("pk"):
        own = access.posts(viewer, scene).filter(author=viewer.member).exclude(voice=Voice.NONE)
        for post in own.defer("html", "plain").prefetch_related("versions").iterator(500):
            yield {
                "scene": scene.title,
                "written": post.created_at,
                "as": roster.name(roster.by_pk[post.character_id].key) if post.character_id else post.voice,
                "text": post.text,
                "deleted": post.deleted,
                "earlier_versions": [version.text for version in post.versions.all()],
            }


def _drafts(viewer: Viewer) -> Iterator[JsonObject]:
    for scene in access.scenes(viewer).order_by("pk"):
        if (draft := access.draft(viewer, scene)) and draft.text:
            yield {"scene": scene.title, "saved": draft.saved_at, "text": draft.text}


def _bookmarks(viewer: Viewer) -> Iterator[JsonObject]:
    for scene in access.scenes(viewer).order_by("pk"):
        marked = access.posts(viewer, scene).filter(bookmarks__member=viewer.member)
        for key, note in marked.values_list("key", "bookmarks__note"):
            yield {"scene": scene.title, "post": key, "note": note}


def _character(viewer: Viewer, character: Character) -> JsonObject:
    texts = character_access.texts(viewer, character)
    return {"name": character.name, "status": character.status, "experience": character.xp, **texts}


def _sheet(viewer: Viewer, character: Character) -> str:
    """By the sheet page's own template, which knows what the GM keeps from a player."""
    adapter = adapter_for(viewer.campaign)
    context = adapter.sheet_context(character, load_world(viewer.campaign, [character]), Roster.of(viewer))
    return render_to_string(
        "transfer/own_sheet.html", {**context, "viewer": viewer, "character": character, "adapter": adapter}
    )
