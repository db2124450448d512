"""Discord's own additions to Markdown."""

import re
from datetime import UTC, datetime

_SPOILER = re.compile(r"(?<![\\|])\|\|(?!\|)(.+?)\|\|", re.S)
_TABLE_RULE = re.compile(r"^[ |:]*-{3,}[ :]*\|", re.M)
# A message has at most 4,000 characters.
_RULES = (
    (re.compile(r"(?<![^\W_])(?<!\\)__(?!_{2})(.{1,4000}?)__(?![^\W_]|_)", re.S), r"[u]\1[/u]"),
    (re.compile(r"^-# +", re.M), ""),
    (re.compile(r"^>>> (.*)", re.M | re.S), r"[quote]\1[/quote]"),
    (re.compile(r"<a?(:\w+:)\d+>"), r"\1"),
    (re.compile(r"\]\(<(https?://[^\s<>]+)>\)"), r"](\1)"),
)
_TIMESTAMP = re.compile(r"<t:(\d{1,10})(?::\w)?>")


def with_spoilers(text: str) -> str:
    """People copy these into spreadsheets too. In a table, two bars are an empty cell."""
    return text if _TABLE_RULE.search(text) else _SPOILER.sub(r"[spoiler]\1[/spoiler]", text)


def converted(text: str) -> str:
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return _TIMESTAMP.sub(lambda found: f"{datetime.fromtimestamp(int(found[1]), UTC):%Y-%m-%d %H:%M} UTC", text)
