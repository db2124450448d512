import re
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.edit_forms import EditForm
from notices.chats.models import Chat, Service
from notices.outbox import hosts

CHOICES = ("posts", "excerpts", "moves", "deadlines")
_BOT_TOKEN = re.compile(r"(?:bot)?(\d+:[\w-]{20,})", re.ASCII)
# The path of each service's address, and what to add to it. Nothing else on those hosts may be posted to.
_PATHS = {
    Service.DISCORD: (re.compile(r"(/api(?:/v\d+)?/webhooks/\d+/[\w-]+)(?:/slack|/github)?/?"), ""),
    Service.TELEGRAM: (re.compile(r"(/bot\d+:[\w-]+)(?:/\w*)?"), "/sendMessage"),
    Service.SLACK: (re.compile(r"(/(?:services|hooks)(?:/[\w-]+)+)/?"), ""),
}
_ROOM = re.compile(r"(-?\d{1,20}|@[A-Za-z]\w{3,31})(/\d{1,10})?", re.ASCII)
# A link to a message: a private group's number or a public one's name, perhaps a topic, and the message.
_MESSAGE_LINK = re.compile(r"(?:https?://)?t\.me/(?:c/(\d+)|(\w+))(?:(/\d+)?/\d+)?/?(?:\?.*)?", re.ASCII)


def _pasted(text: str) -> str:
    """Without the spaces, invisible marks and brackets that come along when copying from a chat."""
    return "".join(char for char in text if char.isprintable() and not char.isspace()).strip("<>\"'`")


class ChatForm(EditForm):
    address = forms.CharField(
        label=_("Webhook address, or Telegram bot token"),
        max_length=hosts.LONGEST_ADDRESS,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "autocapitalize": "none"}),
    )
    room = forms.CharField(
        label=_("Telegram chat"),
        help_text=_("Only for Telegram: a link to any message of the group, or the group's id."),
        max_length=200,
        required=False,
    )
    posts = forms.BooleanField(label=_("New posts that the whole table may read"), required=False)
    excerpts = forms.BooleanField(
        label=_("With their first lines"),
        help_text=_("They leave this site, and stay in the chat if the post is edited or deleted later."),
        required=False,
    )
    moves = forms.BooleanField(label=_("Whose move it is"), required=False)
    deadlines = forms.BooleanField(label=_("Deadlines, and a reminder when one is near"), required=False)

    def __init__(self, chat: Chat | None, data: Any) -> None:
        self.chat, shown = chat, chat or Chat()
        super().__init__(data, initial={name: getattr(shown, name) for name in ("room", *CHOICES)})
        if chat:
            self.fields["address"].required = False
            self.fields["address"].help_text = _("It is a secret, so it is not shown. Leave this empty to keep it.")

    def clean(self) -> None:
        data = self.cleaned_data
        if "address" not in data:
            return
        try:
            kept = self.chat if not data["address"] else None
            data["service"], data["address"] = (kept.service, kept.address) if kept else _address(data["address"])
        except forms.ValidationError as error:
            self.add_error("address", error)
            return
        if data["service"] != Service.TELEGRAM:
            data["room"] = ""
        elif room := _room(data.get("room", "")):
            data["room"] = room
        else:
            self.add_error(
                "room", gettext("Paste a link to a message of the group, or its id, such as -1001234567890.")
            )


def _address(typed: str) -> tuple[str, str]:
    """The service that the address belongs to, and the address to post to."""
    address = _pasted(typed)
    if token := _BOT_TOKEN.fullmatch(address):
        address = f"https://{hosts.KNOWN[hosts.TELEGRAM][0]}/bot{token[1]}"
    if not (host := hosts.host_of(address)):
        raise forms.ValidationError(gettext("Paste the whole address, which starts with https://, or the bot's token."))
    if not (services := [service for service in _PATHS if hosts.entry_for(address, service)]):
        said = gettext(
            "This site sends only to Discord, Slack and Telegram, and not to %(host)s. Its owner can allow it."
        )
        raise forms.ValidationError(said % {"host": host})
    parts = urlsplit(address)
    for service in services:
        pattern, ending = _PATHS[service]
        if path := pattern.fullmatch(parts.path):
            thread = parse_qs(parts.query).get("thread_id", [""])[0] if service == Service.DISCORD else ""
            query = f"?thread_id={thread}" if thread.isascii() and thread.isdecimal() else ""
            return service, f"https://{host}{path[1]}{ending}{query}"
    raise forms.ValidationError(gettext("That is not a webhook's address. The steps below say where to find it."))


def _room(typed: str) -> str:
    room = _pasted(typed).replace("−", "-")
    if link := _MESSAGE_LINK.fullmatch(room):
        room = (f"-100{link[1]}" if link[1] else f"@{link[2]}") + (link[3] or "")
    # The web version of Telegram ends its addresses with the id.
    room = room.rpartition("#")[2]
    return room if _ROOM.fullmatch(room) else ""


class DiscordIdForm(EditForm):
    number = forms.CharField(
        label=_("Your Discord id"),
        help_text=_(
            "Give it to be mentioned when it is your move. In Discord, turn on Developer Mode under Settings → "
            "Advanced, then open your own profile and choose Copy User ID."
        ),
        max_length=60,
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )

    def clean_number(self) -> str:
        number = _pasted(self.cleaned_data["number"]).lstrip("@!")
        # Discord refuses a whole message for one id that does not fit in 63 bits.
        if number and not (re.fullmatch(r"[1-9][0-9]{16,18}", number) and int(number) < 2**63):
            raise forms.ValidationError(gettext("A Discord id is a number of 17 to 19 digits. It is not your name."))
        return number
