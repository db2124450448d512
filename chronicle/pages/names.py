"""Whom the names in a page's private passages stand for. A character may be renamed, and another may take her name."""

import re

from django.utils.translation import get_language

from campaigns.access import Viewer
from characters.roster import Roster
from chronicle.models import Page
from posts.markup import Passage
from posts.markup.inert import parse_inert
from rules.refusals import Refused
from rules.tags.names import Named
from rules.tags.who import Group, Who, parse_group
from rules.text import fold

# A character's key, by a name that a text may call her.
Names = dict[str, str]


def as_names(value: object) -> Names:
    """Keep what is valid of untrusted JSON from a browser or an archive."""
    return {name: key for name, key in value.items() if isinstance(key, str)} if isinstance(value, dict) else {}


def names_in_use(viewer: Viewer, earlier: Names) -> Names:
    """The characters' current names, except that names from an editor opened `earlier` keep their meaning."""
    taken = set(map(fold, earlier))
    return earlier | {name: key for key, name in Roster.of(viewer).author.knows.items() if fold(name) not in taken}


def group_of(passage: Passage, names: Names) -> Group:
    """Raises Refused."""
    if not passage.argument.strip():
        return Group()
    return parse_group(passage.argument, [Named(key, name) for name, key in names.items()], prefixes=False)


def text_using(page: Page, names: Names) -> str:
    """The page's text, with each private passage calling its own readers by these names."""
    try:
        passages = parse_inert(page.text).passages
    except Refused:
        return page.text
    text, name_of = page.text, {key: name for name, key in reversed(names.items())}
    readers = {row.slot: set(row.audience.characters) for row in page.passages.select_related("audience")}
    whole = set(page.audience.characters) if page.audience else None
    for passage in reversed(passages):
        if passage.kind != "private" or passage.slot not in readers:
            continue
        outer = readers.get(passage.parent) if passage.parent else whole
        meant = _group_or_none(passage, as_names(page.names) or names)
        # A page from an old archive has no names of its own, and its readers are all that there is to go by.
        if meant is None or not (meant.everyone or _fits(meant, outer, readers[passage.slot])):
            meant = Group(tuple(map(Named, sorted(readers[passage.slot]))))
        if (read := _group_or_none(passage, names)) and (read.everyone, _keys(read)) == (meant.everyone, _keys(meant)):
            continue
        named = tuple(Named(one.id, name_of[one.id]) for one in meant.named if one.id in name_of)
        argument = Who().write(Group(named, meant.everyone), get_language())
        start, end = passage.span
        word = re.split("[=:\\]]", text[start + 1 : end])[0].split()[0]
        text = text[:start] + (f"[{word}={argument}]" if argument else f"[{word}]") + text[end:]
    return text


def _group_or_none(passage: Passage, names: Names) -> Group | None:
    try:
        return group_of(passage, names)
    except Refused:
        return None


def _keys(group: Group) -> set[str]:
    return {named.id for named in group.named}


def _fits(group: Group, outer: set[str] | None, readers: set[str]) -> bool:
    return readers == _keys(group) or (outer is not None and readers == _keys(group) & outer)
