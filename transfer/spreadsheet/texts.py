"""Another forum's text, made into a post in which no tag runs and no secret comes out."""

import re
from dataclasses import dataclass

from posts import markup
from posts.markup.brackets import SECRETS, read_bracket
from rules.refusals import Refused

# Other forums' blocks. Any that is not known here or to the markup may have been a secret.
_HIDING = "hide|hidden|secret|whisper|oculto|ocultar|secreto|susurro|gm|dm|dj|master|director"
_LAYOUT = "left|right|justify|align|indent|sub|sup|small|big|h[1-6]|table|tr|td|th|code|pre|youtube|video|email|glow"
_TRANSLATIONS = (
    # phpBB stores its own mark on each code, as in [b:1x2y3z4w].
    (
        re.compile(r"(\[/?(?:b|i|u|s|quote|url|img|color|size|list|code|\*)(?:=[^\[\]]*?)?)(?::[uom])?:[0-9a-z]{8}\]"),
        r"\1]",
    ),
    (re.compile(rf"\[(/?)(?:{_HIDING})(=[^\[\]]*+)?\]", re.I), r"[\1privado\2]"),
    (re.compile(r"\[/(?:tr|h[1-6])\]|\[br\]|<br ?/?>", re.I), "\n"),
    (re.compile(r"\[/t[dh]\]", re.I), " "),
    (re.compile(rf"\[/?(?:{_LAYOUT})(?:=[^\[\]]*+)?\]", re.I), ""),
    (re.compile(r"\[(/?)strike\]", re.I), r"[\1s]"),
    (re.compile(r"\[hr\](?:\[/hr\])?", re.I), "\n\n---\n\n"),
)
# Slips that cannot have been about a secret, unless the bracket at fault is one.
_HARMLESS = {"markup.stray_closer", "markup.unclosed_bracket", "markup.too_many_tags"}
MOST_REPAIRS = 200


@dataclass(frozen=True)
class Tamed:
    written: markup.ParsedPost
    # It could not be told what in it was secret, so all of it is: it stands as typed, for the GM alone.
    sealed: bool = False


def tame(typed: str, verbs: markup.Verbs) -> Tamed:
    """Tags are escaped in the text itself, so that no later edit can take them for a move."""
    text = typed
    for pattern, replacement in _TRANSLATIONS:
        text = pattern.sub(replacement, text)
    for _attempt in range(MOST_REPAIRS):
        try:
            written = markup.parse(text, verbs)
        except Refused as error:
            if (repaired := _repaired(text, error)) is None:
                break
            text = repaired
            continue
        if not written.tags:
            return Tamed(written)
        for tag in reversed(written.tags):
            start, end = tag.span
            plain = text[start:end].replace("[", "\\[")
            text = text[:start] + (f"[privado]{plain}[/privado]" if tag.hidden else plain) + text[end:]
    return Tamed(_as_typed(typed, verbs), sealed=True)


def _repaired(text: str, error: Refused) -> str | None:
    code, (start, end) = error.refusal.code, error.refusal.span or (0, 0)
    if not text.startswith("[", start) or read_bracket(text, start).word in SECRETS:
        return None
    if code == "markup.unclosed_block" and read_bracket(text, start).word in (
        "quote",
        "list",
        "spoiler",
        "notas",
        "ooc",
    ):
        return f"{text}[/{read_bracket(text, start).word}]"
    if code in _HARMLESS and not re.search("oculta|ciega|hidden|blind", text[start:end], re.I):
        return markup.escape_at(text, start)
    return None


def _as_typed(text: str, verbs: markup.Verbs) -> markup.ParsedPost:
    """Raises Refused if it no longer fits in a post."""
    return markup.parse(markup.escaped(text), verbs)
