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
# Markup errors that cannot expose a secret, unless the faulty bracket is itself a secret's.
_HARMLESS = {"markup.stray_closer", "markup.unclosed_bracket", "markup.too_many_tags"}
MOST_REPAIRS = 200


@dataclass(frozen=True)
class ConvertedText:
    written: markup.ParsedPost
    # True if the secret parts could not be identified. The text is then kept as typed, and only the GM reads it.
    gm_only: bool = False


def convert(typed: str, verbs: markup.Verbs) -> ConvertedText:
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
            return ConvertedText(written)
        for tag in reversed(written.tags):
            start, end = tag.span
            plain = text[start:end].replace("[", "\\[")
            text = text[:start] + (f"[privado]{plain}[/privado]" if tag.hidden else plain) + text[end:]
    return ConvertedText(_as_typed(typed, verbs), gm_only=True)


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
