"""The manual's files: which there are, in what order, and the sections of each."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from django.conf import settings
from markdown_it import MarkdownIt
from markdown_it.token import Token

FOLDERS = {"en": settings.ASSETS_DIR / "docs", "es": settings.ASSETS_DIR / "docs" / "es"}
# The table of contents, under the name that a repository shows when its folder is opened.
CONTENTS = "README"

markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Section:
    level: int
    title: str
    anchor: str
    text: str


@dataclass(frozen=True)
class Source:
    """One page in one language."""

    name: str
    language: str

    @property
    def path(self) -> Path:
        return FOLDERS[self.language] / f"{self.name}.md"

    def tokens(self) -> list[Token]:
        return markdown.parse(self.path.read_text(encoding="utf-8"))


def source_of(name: str, language: str) -> Source:
    """The pages for hosts and developers are in English only."""
    source = Source(name, language)
    return source if source.path.exists() else Source(name, "en")


def page_at(address: str) -> str | None:
    """The name of the page that a link such as `../hosting.md#backups` leads to, if the manual has it."""
    found = re.fullmatch(r"(?:\.\./)?([a-z-]+)\.md(?:#.*)?", address)
    return found[1] if found else None


def plain_text(inline: Token) -> str:
    return "".join(" " if child.type == "softbreak" else child.content for child in inline.children or ())


def _searched_text(block: Token) -> str:
    """A mark keeps a table's cells apart."""
    return "·" if block.type in ("th_close", "td_close") else plain_text(block) or block.content


@cache
def contents(language: str) -> dict[str, str]:
    """Each page's name and title, in reading order."""
    inlines = (token.children or [] for token in Source(CONTENTS, language).tokens())
    return {
        name: label.content
        for children in inlines
        for link, label in pairwise(children)
        if link.type == "link_open" and (name := page_at(str(link.attrs["href"])))
    }


@cache
def sections(source: Source) -> tuple[Section, ...]:
    """The first is the page's title, with its opening paragraphs."""
    tokens = source.tokens()
    starts = [at for at, token in enumerate(tokens) if token.type == "heading_open"]
    found, used = [], Counter[str]()
    for start, end in pairwise([*starts, len(tokens)]):
        title = plain_text(tokens[start + 1])
        # As GitHub makes them, so that one link works both there and here.
        slug = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
        anchor = f"{slug}-{used[slug]}" if used[slug] else slug
        used[slug] += 1
        text = " ".join(filter(None, map(_searched_text, tokens[start + 2 : end])))
        found.append(Section(int(tokens[start].tag[1]), title, anchor, text))
    return tuple(found)
