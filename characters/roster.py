"""A campaign's characters and audiences as one reader knows them. Every secret is decided here."""

import json
from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import PurePosixPath
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.absences import Absence
from campaigns.access import Viewer
from campaigns.audiences import Readers
from characters.models import Status
from characters.sides import Side
from core import reads
from rules.world import Author


class Person(NamedTuple):
    """The few columns of a character that every page needs."""

    pk: int
    key: str
    name: str
    alias: str
    status: str
    npc: bool
    seized: bool
    player_id: int | None
    known: bool
    known_to_id: int | None
    sheet_open: bool
    portrait: str
    # The member to whom its player lends it during an absence, even one that is not today.
    borrower_id: int | None
    feminine: bool = False
    chosen_side: str = ""

    @property
    def side(self) -> Side:
        return Side(self.chosen_side) if self.chosen_side else Side.usual(npc=self.npc)

    @property
    def approved(self) -> bool:
        return self.status in (Status.ACTIVE, Status.RETIRED)


def _people_in(campaigns: Sequence[int]) -> list[tuple[int, Person]]:
    """Each with her campaign. Written by hand, since every page and every poll reads this."""
    sql = f"""
        SELECT campaign_id, c.id, key, name, alias, status, npc, seized, player_id, known, known_to_id, sheet_open,
            portrait, borrower_id, feminine, side
        FROM characters_character c LEFT JOIN campaigns_absence ON member_id = player_id
        WHERE campaign_id IN {reads.listed(campaigns)} ORDER BY c.id
    """
    return [(campaign, Person(*row)) for campaign, *row in reads.values(sql)]


def _audiences_in(campaigns: Sequence[int]) -> list[tuple[int, int, Readers]]:
    """Each after its campaign and its id."""
    sql = f"""
        SELECT campaign_id, id, CAST(characters AS text), CAST(members AS text)
        FROM campaigns_audience WHERE campaign_id IN {reads.listed(campaigns)}
    """
    return [
        (campaign, pk, Readers(frozenset(json.loads(characters)), frozenset(json.loads(members))))
        for campaign, pk, characters, members in reads.values(sql)
    ]


def audience_filter(field: str, audience_ids: list[int] | None) -> Q:
    """The rows whose foreign key to Audience lets in a reader in these audiences. None is a reader of everything."""
    return Q() if audience_ids is None else Q(**{f"{field}__isnull": True}) | Q(**{f"{field}__in": audience_ids})


class Roster:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.reads_all = viewer.reads_all
        self._portraits: dict[str, str] = {}

    @classmethod
    def of(cls, viewer: Viewer) -> "Roster":
        roster: Roster = viewer.memo.get(cls) or viewer.memo.setdefault(cls, cls(viewer))
        return roster

    @classmethod
    def load_together(cls, viewers: Sequence[Viewer]) -> None:
        """Read the rosters of several campaigns, one viewer each, with the two queries that one would take."""
        rosters = {viewer.campaign.pk: cls.of(viewer) for viewer in viewers}
        for roster in rosters.values():
            roster.people, roster.audiences = {}, {}
        for campaign, person in _people_in(list(rosters)):
            rosters[campaign].people[person.key] = person
        for campaign, pk, readers in _audiences_in(list(rosters)):
            rosters[campaign].audiences[pk] = readers

    @cached_property
    def people(self) -> dict[str, Person]:
        """Every character of the campaign by key, known to this reader or not."""
        return {person.key: person for _, person in _people_in([self.viewer.campaign.pk])}

    @cached_property
    def by_pk(self) -> dict[int, Person]:
        return {person.pk: person for person in self.people.values()}

    @property
    def party(self) -> list[Person]:
        """The player characters in play."""
        return [person for person in self.people.values() if not person.npc and person.status == Status.ACTIVE]

    @cached_property
    def audiences(self) -> dict[int, Readers]:
        return {pk: readers for _, pk, readers in _audiences_in([self.viewer.campaign.pk])}

    @cached_property
    def knowledge_digest(self) -> bytes:
        """A digest of all that decides whom this reader knows, by what name, and whose scores they see."""
        met = [person.pk for person in self.people.values() if person.known_to_id and self.can_read(person.known_to_id)]
        reader = (self.viewer.is_gm, self.reads_all, sorted(self.me.characters), sorted(self.me.members))
        return sha256(repr((reader, met, [tuple(person) for person in self.people.values()])).encode()).digest()

    @cached_property
    def me(self) -> Readers:
        member = self.viewer.member
        if member is None or self.viewer.role is None:
            return Readers()
        mine = (person.key for person in self.people.values() if person.player_id == member.pk and not person.npc)
        return Readers(frozenset(mine), frozenset({member.key}))

    @cached_property
    def borrowed(self) -> frozenset[str]:
        """The characters lent to this player today. They are not in `me`, so their secrets stay hidden."""
        member = self.viewer.member if self.viewer.is_player else None
        lent = [one for one in self.people.values() if member and one.borrower_id == member.pk and not one.npc]
        if not member or not lent:
            return frozenset()
        away = {loan.member_id for loan in Absence.objects.filter(borrower=member) if loan.covers(timezone.now())}
        return frozenset(one.key for one in lent if one.player_id in away and one.status == Status.ACTIVE)

    def moves(self, key: str) -> bool:
        return self.plays(key) or key in self.borrowed

    def plays(self, key: str) -> bool:
        return key in self.me.characters

    def is_among(self, readers: Readers | None) -> bool:
        return readers is None or self.reads_all or readers.overlaps(self.me)

    def can_read(self, audience_id: int | None) -> bool:
        if audience_id is None or self.reads_all:
            return True
        # An audience that was made after this roster was read is unknown, and so is refused.
        return audience_id in self.audiences and self.audiences[audience_id].overlaps(self.me)

    def readable_filter(self, field: str) -> Q:
        """The same question as `can_read`, asked of a query's foreign key to Audience."""
        return audience_filter(field, None if self.reads_all else self.readable_audiences)

    def readable_sql(self, column: str) -> str:
        """`readable_filter`, for a hand-written query."""
        if self.reads_all:
            return "TRUE"
        return f"({column} IS NULL OR {column} IN {reads.listed(self.readable_audiences)})"

    @property
    def readable_audiences(self) -> list[int]:
        """The audiences that name this reader, or a character of theirs."""
        me = self.me  # read even if there is no audience, or the time taken would tell that a secret exists
        return [pk for pk, readers in self.audiences.items() if readers.overlaps(me)]

    def knows(self, key: str) -> bool:
        person = self.people.get(key)
        if person is None:
            return False
        if self.viewer.is_gm or self.plays(key):
            return True
        if not person.npc or self.reads_all:
            return person.approved
        # Everyone knows a former player character that the rules have handed to the GM.
        met = person.known or person.player_id is not None
        return met or (person.known_to_id is not None and self.can_read(person.known_to_id))

    def reads_sheet(self, key: str) -> bool:
        return self.knows(key) and (self.reads_all or self.plays(key) or self.people[key].sheet_open)

    def sees_scores(self, key: str) -> bool:
        """Everyone sees a player character's numbers on a card. A non-player character's need access to its sheet."""
        return self.reads_sheet(key) or (self.knows(key) and not self.people[key].npc)

    def name(self, key: str) -> str | None:
        if not self.knows(key):
            return None
        person = self.people[key]
        return person.name if self.reads_all or self.plays(key) else person.alias or person.name

    def portrait_url(self, key: str) -> str | None:
        if not self.knows(key) or not (file := self.people[key].portrait):
            return None
        if key not in self._portraits:
            place = [self.viewer.campaign.key, key, PurePosixPath(file).stem]
            self._portraits[key] = reverse("characters:portrait", args=place)
        return self._portraits[key]

    @cached_property
    def author(self) -> Author:
        """This reader as the writer of a tag."""
        known = {key: name for key, person in self.people.items() if person.approved and (name := self.name(key))}
        sheets = frozenset(key for key in known if self.reads_sheet(key))
        return Author(gm=self.viewer.is_gm, plays=self.me.characters | self.borrowed, knows=known, reads=sheets)

    @cached_property
    def gm_author(self) -> Author:
        """The author of an offered tag: it runs with the GM's permissions, whoever accepts it."""
        return Author(gm=True, knows={key: person.name for key, person in self.people.items()})
