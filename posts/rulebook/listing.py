"""A list of entries as a page shows it: searched, by kind, in alphabetical order and a page at a time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest

from campaigns.access import Viewer
from core.requests import parameter
from posts.rulebook import access
from rulebook import labels
from rulebook.facts import Describer, Fact
from rulebook.labels import localized
from rules.book import KINDS, Entry
from rules.text import fold
from rules.words import spellings

ENTRIES_A_PAGE = 60


@dataclass(frozen=True)
class Shown:
    """An entry, as one reader may read it."""

    key: str
    kind: labels.KindLabels
    name: str
    text: str
    # What is so or not so, the rows of a table, and the rest.
    marks: list[Fact]
    rows: list[Fact]
    facts: list[Fact]


def shown(viewer: Viewer, entry: Entry, describer: Describer) -> Shown:
    facts = describer.facts(entry) if access.reads_rules_of(viewer, entry) else []
    marks, rows = [one for one in facts if not one.html], [one for one in facts if one.field == "row"]
    rest = [one for one in facts if one.html and one.field != "row"]
    return Shown(entry.key, labels.KINDS[entry.kind], localized(entry.name), localized(entry.text), marks, rows, rest)


def listing(request: HttpRequest, viewer: Viewer, entries: Sequence[Entry], describer: Describer) -> dict[str, Any]:
    query, kind, order = parameter(request, "q"), parameter(request, "kind"), list(KINDS)
    words = fold(query).split()
    found = [entry for entry in entries if not words or _has_all(words, entry)]
    counts = Counter(entry.kind for entry in found)
    found = [entry for entry in found if kind not in KINDS or entry.kind == kind]
    found.sort(key=lambda entry: (order.index(entry.kind), fold(localized(entry.name))))
    page = Paginator(found, ENTRIES_A_PAGE).get_page(parameter(request, "page"))
    return {
        "query": query,
        "kind": kind if kind in KINDS else "",
        "kinds": [(key, labels.KINDS[key], counts[key]) for key in order if counts[key] or key == kind],
        "page": page,
        "page_numbers": page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1),
        "entries": [shown(viewer, entry, describer) for entry in page],
        "is_long": len(entries) > 8,
    }


def _has_all(words: list[str], entry: Entry) -> bool:
    text = fold(" ".join([*spellings(entry.name), localized(entry.text)]))
    return all(word in text for word in words)
