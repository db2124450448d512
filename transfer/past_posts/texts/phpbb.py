"""A post as phpBB stores it, back to the BBCode that was typed."""

import html
import re

from bs4 import BeautifulSoup

_XML = re.compile(r"<([rt])>.*</\1>", re.S)
_UID = r"(?::[uom1])?:(?:[0-9a-z]{10}|[0-9a-z]{8}|[0-9a-z]{5})\]"
_CLOSER_WITH_UID = re.compile(rf"\[/[\w*]+{_UID}")
_SMILEY = re.compile(r"<!-- s(\S{1,50}) --><img [^<>]*+><!-- s\1 -->")
_LINK = re.compile(r'<!-- ([mwle]) --><a [^<>]*?href="(?:mailto:)?([^"]*+)"[^<>]*+>[^<>]*+</a><!-- \1 -->')
_ATTACHMENT_MARK = re.compile(r"<!-- ia\d+ -->")


def is_stored(text: str) -> bool:
    return any((_XML.fullmatch(text), _CLOSER_WITH_UID.search(text), _SMILEY.search(text), _LINK.search(text)))


def typed(text: str) -> str:
    text = re.sub(r"<br ?/?>\n?", "\n", text)
    if _XML.fullmatch(text):
        # From 3.2, the elements only annotate: their text is exactly what was typed.
        return BeautifulSoup(text, "html.parser", preserve_whitespace_tags={"r", "t"}).get_text()
    for uid in {found[0].rpartition(":")[2] for found in _CLOSER_WITH_UID.finditer(text)}:
        text = re.sub(rf"(?::[uom1])?:{re.escape(uid)}", "]", text)
    return html.unescape(_ATTACHMENT_MARK.sub("", _LINK.sub(r"\2", _SMILEY.sub(r"\1", text))))
