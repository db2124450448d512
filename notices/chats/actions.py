from collections.abc import Mapping
from typing import Any

from django.db import transaction

from campaigns.access import Viewer, require_gm, require_member
from campaigns.ledger.models import Ledger
from notices.chats.models import Chat, DiscordId
from notices.models import Kind, Notice
from notices.outbox import sending


@transaction.atomic
def save_chat(viewer: Viewer, chosen: Mapping[str, Any]) -> None:
    """A chat at a new address starts from this moment, with a test."""
    fields = {**chosen, "by": require_gm(viewer)}
    chats = Chat.objects.filter(campaign=viewer.campaign)
    if not chats.filter(address=chosen["address"], room=chosen["room"]).update(**fields):
        remove_chat(viewer)
        sequence = Ledger.objects.filter(campaign=viewer.campaign).values_list("sequence", flat=True).first() or 0
        Chat.objects.create(campaign=viewer.campaign, sequence=sequence, testing=True, **fields)


@transaction.atomic
def remove_chat(viewer: Viewer) -> None:
    require_gm(viewer)
    Chat.objects.filter(campaign=viewer.campaign).delete()
    Notice.objects.filter(member__campaign=viewer.campaign, kind=Kind.CHAT_FAILING).delete()


def send_test(viewer: Viewer) -> None:
    require_gm(viewer)
    sending.ask_for_test(Chat.objects.filter(campaign=viewer.campaign))


def save_discord_id(viewer: Viewer, number: str) -> None:
    user = require_member(viewer).user_id
    if number:
        DiscordId.objects.update_or_create(user_id=user, defaults={"number": number})
    else:
        DiscordId.objects.filter(user=user).delete()
