from copy import copy

from django.contrib.auth.models import AnonymousUser

from campaigns.access import Viewer
from campaigns.models import Campaign
from notices.chats.models import Chat, DiscordId


def chat(viewer: Viewer) -> Chat | None:
    """Every member may know where the table's words go."""
    return Chat.objects.filter(campaign=viewer.campaign).select_related("by").first() if viewer.role else None


def discord_id(viewer: Viewer) -> str:
    """A GM who is viewing as a player does not get the player's."""
    theirs = DiscordId.objects.filter(user=viewer.user.pk).first() if not viewer.read_only else None
    return theirs.number if theirs else ""


def whole_table(campaign: Campaign) -> Viewer:
    """A reader who is in on no secret. A chat may hold anyone, so opening the secrets does not open them to it."""
    closed = copy(campaign)
    closed.secrets_open = False
    return Viewer(closed, None, AnonymousUser())
