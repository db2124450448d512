"""How each service marks text up, takes a message, and says what went wrong."""

import html
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.utils import timezone

from core.filters import date_format
from notices.chats.models import Chat, Service
from notices.outbox import sending
from notices.outbox.sending import Reply

# It shows as nothing, and keeps a service from reading the name after an @ as a mention.
ZERO_WIDTH_SPACE = "\u200b"


class Dialect(ABC):
    @abstractmethod
    def escape(self, text: str) -> str: ...

    @abstractmethod
    def link(self, label: str, url: str) -> str: ...

    @abstractmethod
    def payload(self, chat: Chat, text: str, mentioned: Sequence[str]) -> dict[str, Any]: ...

    def words(self, text: str) -> str:
        """What a user wrote, on one line, unable to mention anyone or to pass for markup."""
        return self.escape(" ".join(text.split()).replace("@", f"@{ZERO_WIDTH_SPACE}"))

    def quote(self, markup: str) -> str:
        return f"> {markup}"

    def mention(self, discord_id: str) -> str:
        return ""

    def date(self, moment: datetime) -> str:
        local = timezone.localtime(moment)
        return self.escape(f"{date_format(local, 'WEEKDAY_DATETIME_FORMAT')} ({local.tzname()})")

    def complaint(self, reply: Reply) -> str:
        return reply.text

    def wait(self, reply: Reply) -> Any:
        """The seconds to wait, if the reply's body gives them."""
        return None

    def send(self, chat: Chat, text: str, mentioned: Sequence[str], now: datetime) -> Reply:
        body = json.dumps(self.payload(chat, text, mentioned)).encode()
        reply = sending.post(chat.service, self.address(chat), body, {"Content-Type": "application/json"}, now)
        return replace(reply, wait=max(filter(None, [reply.wait, sending.seconds(self.wait(reply))]), default=None))

    def address(self, chat: Chat) -> str:
        return chat.address


class Discord(Dialect):
    SUPPRESS_EMBEDS = 1 << 2

    def escape(self, text: str) -> str:
        return re.sub(r"[\\*_~`|<>#\[\]-]", r"\\\g<0>", text)

    def link(self, label: str, url: str) -> str:
        # Discord drops a masked link whose label holds an emoji or looks like an address.
        return f"**{label}** <{url}>"

    def mention(self, discord_id: str) -> str:
        return f" <@{discord_id}>"

    def date(self, moment: datetime) -> str:
        return f"<t:{int(moment.timestamp())}:f>"

    def payload(self, chat: Chat, text: str, mentioned: Sequence[str]) -> dict[str, Any]:
        allowed = {"parse": [], "users": list(mentioned)}
        return {"content": text, "allowed_mentions": allowed, "flags": self.SUPPRESS_EMBEDS}

    def address(self, chat: Chat) -> str:
        # Without this, Discord accepts even a message that it then fails to save.
        return f"{chat.address}{'&' if '?' in chat.address else '?'}wait=true"

    def complaint(self, reply: Reply) -> str:
        return str(reply.data.get("message", ""))

    def wait(self, reply: Reply) -> Any:
        return reply.data.get("retry_after")


class Slack(Dialect):
    def escape(self, text: str) -> str:
        return html.escape(text, quote=False)

    def link(self, label: str, url: str) -> str:
        return f"<{url}|{label}>"

    def date(self, moment: datetime) -> str:
        return f"<!date^{int(moment.timestamp())}^{{date_short}} {{time}}|{super().date(moment)}>"

    def payload(self, chat: Chat, text: str, mentioned: Sequence[str]) -> dict[str, Any]:
        return {"text": text, "unfurl_links": False, "unfurl_media": False}


class Telegram(Dialect):
    def escape(self, text: str) -> str:
        return html.escape(text, quote=False)

    def link(self, label: str, url: str) -> str:
        return f'<a href="{html.escape(url)}">{label}</a>'

    def quote(self, markup: str) -> str:
        return f"<blockquote>{markup}</blockquote>"

    def payload(self, chat: Chat, text: str, mentioned: Sequence[str]) -> dict[str, Any]:
        room, _, topic = chat.room.partition("/")
        message = {"chat_id": room, "text": text, "parse_mode": "HTML", "link_preview_options": {"is_disabled": True}}
        return message | ({"message_thread_id": int(topic)} if topic else {})

    def complaint(self, reply: Reply) -> str:
        return str(reply.data.get("description", ""))

    def wait(self, reply: Reply) -> Any:
        return _parameters(reply).get("retry_after")

    def send(self, chat: Chat, text: str, mentioned: Sequence[str], now: datetime) -> Reply:
        reply = super().send(chat, text, mentioned, now)
        # A group gets a new id when Telegram makes it a supergroup, which a change of its settings can do.
        if isinstance(room := _parameters(reply).get("migrate_to_chat_id"), int):
            Chat.objects.filter(pk=chat.pk, room=chat.room).update(room=room)
            chat.room = str(room)
            return super().send(chat, text, mentioned, now)
        return reply


def _parameters(reply: Reply) -> dict[str, Any]:
    return found if isinstance(found := reply.data.get("parameters"), dict) else {}


DIALECTS: dict[str, Dialect] = {Service.DISCORD: Discord(), Service.SLACK: Slack(), Service.TELEGRAM: Telegram()}
