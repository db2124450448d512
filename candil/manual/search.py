"""Search over the manual, which is small enough to need no index."""

from dataclasses import dataclass, replace
from functools import cache

from django.utils.safestring import SafeString

from candil.manual.sources import Section, Source, contents, sections, source_of
from chronicle.search.snippets import snippet
from chronicle.search.words import SHORTEST_START, folded, read_query

MOST_HITS = 20


@dataclass(frozen=True)
class Hit:
    source: Source
    page_title: str
    section: Section
    excerpt: SafeString


@cache
def _spaced(text: str) -> str:
    return f" {' '.join(folded(text).split())} "


def search(typed: str, language: str) -> list[Hit]:
    """The sections that have every word: first those with them in their heading, then those that use them most."""
    # A word also finds those that start with it, such as its plural.
    terms = [
        replace(term, open_ended=len(term.words) == 1 and len(term.words[0]) >= SHORTEST_START)
        for term in read_query(typed).terms
    ]
    if not terms:
        return []
    found = []
    for name, title in contents(language).items():
        source = source_of(name, language)
        for_the_table = source_of(name, "es").language == "es"
        for section in sections(source):
            heading, text = _spaced(section.title), _spaced(section.text)
            if all(term.spaced in heading or term.spaced in text for term in terms):
                in_heading = sum(term.spaced in heading for term in terms)
                uses = min(text.count(term.spaced) for term in terms)
                found.append(((for_the_table, in_heading, uses), source, title, section))
    found.sort(key=lambda one: one[0], reverse=True)
    return [Hit(source, title, part, snippet(part.text, terms)) for _, source, title, part in found[:MOST_HITS]]
