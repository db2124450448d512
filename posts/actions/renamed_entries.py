"""When an entry is renamed, so is it in the tags that wait to be played. Sheets link to it by key."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from campaigns.models import Campaign
from characters.models import Offer
from posts.models import Declaration, SavedRoll, StandingOrder
from rulebook.labels import localized
from rulebook.loading import book_of
from rulebook.mentions import NAMING_VERBS, renamed_in_tag
from rules.book import Book, Entry
from rules.words import Words, same_name, spellings


def follow_renames(campaign: Campaign, before: Book, after: Book) -> None:
    """Called inside the edit's event."""
    for old, new in _renamed(before, after):
        _in_tags(Declaration.objects.filter(character__campaign=campaign), old, new, before)
        _in_tags(Offer.objects.filter(event__campaign=campaign, open=True), old, new, before)
    _outside_the_ledger(campaign, before, after)


@contextmanager
def following_undone_renames(campaign: Campaign) -> Iterator[None]:
    """Wrap a void, which by itself takes back only what is in the ledger."""
    before = book_of(campaign)
    yield
    _outside_the_ledger(campaign, before, book_of(campaign))


def _outside_the_ledger(campaign: Campaign, before: Book, after: Book) -> None:
    for old, new in _renamed(before, after):
        _in_tags(StandingOrder.objects.filter(character__campaign=campaign), old, new, before)
        _in_saved_rolls(campaign, old, new)


def _renamed(before: Book, after: Book) -> Iterator[tuple[Entry, Entry]]:
    for old in before.entries if after is not before else ():
        if (new := after.get(Entry, old.key)) and not set(spellings(old.name)) <= set(spellings(new.name)):
            yield old, new


def _in_tags(rows: Iterable[Declaration | StandingOrder | Offer], old: Entry, new: Entry, book: Book) -> None:
    for row in rows:
        if (tag := renamed_in_tag(row.tag, old, localized(new.name), book)) != row.tag:
            row.tag = tag
            row.save()


def _in_saved_rolls(campaign: Campaign, old: Entry, new: Entry) -> None:
    """The builder knows a name that has two languages by its English."""
    picked = new.name.en if isinstance(new.name, Words) else new.name
    verbs = [[key] for key, (kinds, _piece) in NAMING_VERBS.items() if isinstance(old, kinds)]
    for roll in SavedRoll.objects.filter(member__campaign=campaign):
        if roll.picks.get("verb") in verbs:
            roll.picks = {
                field: [picked if field != "verb" and same_name(value, old.name) else value for value in values]
                for field, values in roll.picks.items()
            }
            roll.save()
