"""The text of an announcement: one message for one scene."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.text_lists import join_names
from core.text import truncated
from notices.chats.dialects import DIALECTS, Dialect
from notices.chats.models import Chat
from notices.chats.news import Move, News

# Discord's limit, which is the lowest of the three.
LONGEST_MESSAGE = 2000
LONGEST_NAME = 40
NAMES_A_LINE = 6
EXCERPTS = 3


def about(chat: Chat, news: News) -> str:
    dialect, scene = DIALECTS[chat.service], news.scene
    url = chat.site + reverse("posts:first_unread", args=[chat.campaign.key, scene.key])
    head = [dialect.link(dialect.words(f"{chat.campaign.name} · {scene}"), url)]
    if news.posts:
        names = join_names(dict.fromkeys(_name(dialect, name) for name, _words in news.posts if name))
        head.append(_("New posts from %(names)s") % {"names": names} if names else _("There are new posts."))
    quoted = news.posts[-EXCERPTS:] if chat.excerpts else []
    quotes = [dialect.quote(dialect.words(f"{name}: {words}" if name else words)) for name, words in quoted if words]
    moves = list(_moves(dialect, news.moves))
    # Whose move it is matters more than what was written, which the link leads to.
    while _length(text := "\n".join([*head, *quotes, *moves])) > LONGEST_MESSAGE and (quotes or moves):
        if quotes:
            del quotes[0]
        else:
            del moves[-1]
    return text


def test(chat: Chat) -> str:
    dialect = DIALECTS[chat.service]
    link = dialect.link(dialect.words(chat.campaign.name), chat.site + chat.campaign.get_absolute_url())
    return link + "\n" + _("This campaign's news will be announced here.")


def _moves(dialect: Dialect, moves: Sequence[Move]) -> Iterator[str]:
    alike: dict[tuple[bool, str, datetime | None], list[str]] = defaultdict(list)
    for move in moves:
        deadline = move.deadline and move.deadline.replace(second=0, microsecond=0)
        name = _name(dialect, move.name) + "".join(map(dialect.mention, move.discord_ids))
        if move.name:
            alike[move.reminder, move.why, deadline].append(name)
        else:
            yield _("Waiting for the GM%(names)s: %(why)s") % {"names": name, "why": move.why}
    for (reminder, why, deadline), names in alike.items():
        line = _("Time is running out for %(names)s: %(why)s") if reminder else _("Waiting for %(names)s: %(why)s")
        due = " · " + _("Due by %(when)s") % {"when": dialect.date(deadline)} if deadline else ""
        for start in range(0, len(names), NAMES_A_LINE):
            yield line % {"names": join_names(names[start : start + NAMES_A_LINE]), "why": why} + due


def _name(dialect: Dialect, name: str) -> str:
    return dialect.words(truncated(name, LONGEST_NAME))


def _length(text: str) -> int:
    """In UTF-16 units, the most that any service may count."""
    return len(text.encode("utf-16-le")) // 2
