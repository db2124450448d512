"""Who has which clue, as far as one reader may know."""

from collections import defaultdict
from dataclasses import dataclass

from campaigns.access import Viewer
from characters.roster import Roster
from chronicle import access
from chronicle.models import Page
from posts.actions.handouts import possible_receivers
from posts.models import Holding


@dataclass(frozen=True)
class Clue:
    page: Page
    # Characters' keys: those who were given it, and those whom it was written for. A player learns only of her own.
    given: frozenset[str]
    readers: frozenset[str]
    names: list[str]

    @property
    def public(self) -> bool:
        return self.page.audience_id is None

    @property
    def holders(self) -> frozenset[str]:
        return self.given | self.readers


def clues(viewer: Viewer, page: Page | None = None) -> list[Clue]:
    """Every one that this reader has, or just that page."""
    pages = [page] if page else list(access.clues(viewer).defer("text", "html"))
    roster, given = Roster.of(viewer), defaultdict(set)
    shown = frozenset(roster.people) if roster.reads_all else roster.me.characters
    holdings = Holding.objects.filter(character__campaign=viewer.campaign, page__in=[one.key for one in pages])
    for key, character in holdings.values_list("page", "character__key"):
        given[key].add(character)

    def clue(page: Page) -> Clue:
        audience = roster.audiences.get(page.audience_id or 0)
        holders, readers = shown & given[page.key], shown & audience.characters if audience else frozenset()
        names = [name for key in roster.people if key in holders | readers and (name := roster.name(key))]
        return Clue(page, holders, readers, names)

    return list(map(clue, pages))


def givers(viewer: Viewer, clue: Clue) -> dict[str, str]:
    """The reader's own characters who could pass it on."""
    plays = Roster.of(viewer).plays
    return {key: name for key, name in possible_receivers(viewer).items() if plays(key) and key in clue.holders}
