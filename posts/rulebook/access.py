"""Who may know of an entry, and how much of it."""

from django.http import Http404

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.models import Role
from characters.belongings.access import entries_held
from rulebook.loading import book_of
from rulebook.mentions import named_in
from rulebook.sections import sections_of
from rules.book import Book, Creature, Entry, Table
from rules.common.clauses import DIFFICULTY
from rules.tags.pieces import split
from rules.tags.secrecy import spell_out
from rules.tags.verbs import BLIND, HIDDEN, SECRET_DIFFICULTY
from rules.tags.vocabulary import after_keyword
from rules.words import Words


def book(viewer: Viewer) -> Book:
    """The whole of it, secrets included."""
    if Book not in viewer.memo:
        viewer.memo[Book] = book_of(viewer.campaign)
    found: Book = viewer.memo[Book]
    return found


def knows(viewer: Viewer, entry: Entry) -> bool:
    if viewer.reads_all:
        return True
    if isinstance(entry, Table) and not entry.players:
        return False
    if entry.secret and entries_held not in viewer.memo:
        viewer.memo[entries_held] = entries_held(viewer)
    return not entry.secret or entry.key in viewer.memo[entries_held]


def entries(viewer: Viewer) -> list[Entry]:
    return [entry for entry in book(viewer).entries if knows(viewer, entry)]


def entry_or_404(viewer: Viewer, key: str) -> Entry:
    entry = book(viewer).get(Entry, key)
    if entry is None or not knows(viewer, entry):
        raise Http404
    return entry


def reads_rules_of(viewer: Viewer, entry: Entry) -> bool:
    """A creature's numbers are a non-player character's sheet."""
    return viewer.reads_all or not isinstance(entry, Creature)


def has_a_rulebook(viewer: Viewer) -> bool:
    """Whether there is anything in the tab for this reader."""
    if campaign_access.can_manage(viewer) or sections_of(viewer.campaign).links(viewer):
        return True
    # Secret entries come last, since asking about one loads the reader's sheets.
    entries = book(viewer).entries
    return any(knows(viewer, entry) for secret in (False, True) for entry in entries if entry.secret is secret)


def told_part(viewer: Viewer, tag: str) -> str:
    """A tag or a roll without a secret difficulty. Nothing, if it is hidden or names what this reader does not know."""
    if viewer.reads_all:
        return tag
    if (named := named_in(tag, book(viewer))) and not knows(viewer, named[1]):
        return ""
    pieces = spell_out(split(tag))
    after_the_verb = pieces[0].partition(" ")[2]
    if any(_opens(piece, clause.words) for piece in (*pieces, after_the_verb) for clause in (HIDDEN, BLIND)):
        return ""
    if secret := [piece for piece in pieces if _opens(piece, SECRET_DIFFICULTY.words)]:
        return ", ".join(piece for piece in pieces if piece in secret or not _opens(piece, DIFFICULTY))
    return tag


def other_books(viewer: Viewer) -> list[Viewer]:
    """The GM in each other campaign that they run, and that has had a rulebook."""
    campaign_access.require_gm(viewer)
    seats = campaign_access.seats_of(viewer.user).filter(role=Role.GM, campaign__uses_rulebook=True)
    return [Viewer.of(seat) for seat in seats.exclude(campaign=viewer.campaign)]


def _opens(piece: str, words: Words | None) -> bool:
    return words is not None and after_keyword(piece, words) is not None
