"""What DiscordChatExporter writes: one file for each channel, as JSON or CSV."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from rules.text import fold
from transfer.past_posts.rows import Found

# "Guild - Parent - channel [id]", then perhaps a range of dates and a part.
_FILE_NAME = re.compile(r"(?P<path>.*?) \[(?P<id>\d{6,})\]")
_STORY = ("", "default", "reply", "chatinputcommand", "contextmenucommand", "0", "19", "20", "23")
_PRIVATE = ("directtextchat", "directgrouptextchat", "guildprivatethread")
# In a CSV, only their words tell Discord's own notices from posts.
_NOTICE = re.compile(
    r"(?:Pinned a message|Joined the server|Started a thread|Left the group|A poll has closed"
    r"|(?:Added|Removed) a recipient|Added .{1,40} to the group|Removed .{1,40} from the group"
    r"|Started a call that lasted [\d,.]+ minutes|Changed the channel (?:icon|name))\.|Changed the channel name: .*"
)
# Tupperbox and PluralKit pad names with these. Older accounts and bots have a number after theirs.
_PADDING = re.compile(r"[\u200a\u17b5]|#\d{4}$")
_MENTION = re.compile(r"<@!?(\d+)>")


@dataclass(frozen=True)
class Channel:
    name: str
    id: str = ""
    private: bool = False


def channel_of(file: str) -> Channel:
    stem = PurePosixPath(file).stem
    if found := _FILE_NAME.match(stem):
        return Channel(found["path"].split(" - ", 2)[-1], found["id"], stem.startswith("Direct Messages - "))
    return Channel(stem)


def attachments_in(cell: str) -> tuple[tuple[str, str], ...]:
    # The folder of saved files is named after the channel, and may have a comma in it.
    addresses = re.split(r",(?=https?://)|(?<=\.\w{3}),|(?<=\.\w{4}),", cell) if cell else []
    return tuple((unquote(re.split(r"[/\\]", one.partition("?")[0])[-1]), one) for one in addresses if one)


def story_in_csv(posts: list[Found], channel: Channel) -> list[Found]:
    return _in_channel([post for post in posts if not _NOTICE.fullmatch(post.text)], channel)


def is_export(data: Any) -> bool:
    return isinstance(data, dict) and isinstance(data.get("channel"), dict) and isinstance(data.get("messages"), list)


def story_in_json(data: dict[str, Any], suffix: str) -> list[Found]:
    about = data["channel"]
    channel = Channel(_text(about, "name"), _text(about, "id"), _type(about) in _PRIVATE)
    posts = [
        Found(
            f"{number}{suffix}",
            channel.name,
            _text(message, "timestamp"),
            _name(message.get("author")),
            "\n\n".join(filter(None, _paragraphs(message))),
            id=_text(message, "id"),
            attachments=tuple((_text(one, "fileName"), _text(one, "url")) for one in _each(message, "attachments")),
        )
        for number, message in enumerate(_each(data, "messages"), 1)
        if _type(message) in _STORY
    ]
    return _in_channel(posts, channel)


def _in_channel(posts: list[Found], channel: Channel) -> list[Found]:
    """A proxy posts several characters under one author's id, so the character is the name."""
    posts = [
        replace(post, name=_PADDING.sub("", post.name).strip(), dialect="discord", thread=channel.id) for post in posts
    ]
    if not channel.private:
        return posts
    writers = ", ".join(dict.fromkeys(post.name for post in posts))
    return [replace(post, to=(*(post.to or ()), writers)) for post in posts]


def _paragraphs(message: dict[str, Any]) -> Iterator[str]:
    names = {_text(one, "id"): _name(one) for one in _each(message, "mentions")}
    content = _text(message, "content")
    yield _MENTION.sub(lambda found: f"@{names[found[1]]}" if found[1] in names else found[0], content)
    for embed in _each(message, "embeds"):
        # Discord adds one by itself, to preview each link.
        if not (address := _text(embed, "url")) or address not in content:
            lines = [_bold(_text(embed, "title")), _text(embed, "description")]
            for one in _each(embed, "fields"):
                lines += [_bold(_text(one, "name")), _text(one, "value")]
            yield "\n".join(filter(None, [*lines, _text(embed.get("footer"), "text")]))
    yield " ".join(f":{_text(one, 'name')}:" for one in _each(message, "stickers"))


def _bold(words: str) -> str:
    return f"[b]{words}[/b]" if words.strip("\u200b* ") else ""


def _name(author: Any) -> str:
    return _text(author, "nickname") or _text(author, "name")


def _type(holder: Any) -> str:
    return fold(_text(holder, "type")).strip(".")


def _text(holder: Any, key: str) -> str:
    value = holder.get(key) if isinstance(holder, dict) else None
    return str(value).strip() if isinstance(value, str | int) else ""


def _each(holder: dict[str, Any], key: str) -> list[dict[str, Any]]:
    values = holder.get(key)
    return [value for value in values if isinstance(value, dict)] if isinstance(values, list) else []
