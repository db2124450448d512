"""One character's row in the tracker, as one reader sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.absences import Absence
from characters.belongings.display import ConditionChip, chips_of
from characters.roster import Roster
from characters.rulings import rulings_for
from characters.sides import Side
from posts.cards.display import CardDisplay, display_of
from posts.models import Declaration, Scene
from posts.waiting.updating import is_played
from posts.wording import Wording
from posts.worlds.looks import Look, last_looks
from rules import declared
from rules.common.turns import waits_behind
from rules.play import check
from rules.refusals import Refused
from rules.world import NOT_ROLLED, Counter, World


class Turn(models.TextChoices):
    UP = "up", _("To act")
    LATER = "later", _("Later")
    DECLARED = "declared", _("Has declared")
    ACTED = "acted", _("Has acted")
    SURPRISED = "surprised", _("Caught by surprise")
    DOWN = "down", _("Cannot act")


@dataclass(frozen=True)
class DeclaredAction:
    """A declaration as it now stands. The modifier and the target are None where its verb has none."""

    event: str
    display: CardDisplay
    modifier: int | None = None
    target: str | None = None
    # The declared action that leads into it.
    after: "DeclaredAction | None" = None


@dataclass(frozen=True)
class TrackerRow:
    key: str
    name: str
    portrait: str | None
    condition: list[str]
    played: bool
    absence: Absence | None
    # Some player has not met this character, or does not know that it fights. Set only for the GM.
    stranger: bool
    side: Side
    turn: Turn | None = None
    # In the order of the fighters that this reader knows, from 1.
    place: int | None = None
    initiative: int | None = None
    intent: DeclaredAction | None = None
    chips: Sequence[ConditionChip] = ()
    # These two are only for those who may read the sheet.
    counters: Sequence[tuple[str, Counter]] = ()
    standing: Sequence[tuple[str, int]] = ()
    hurt: bool = False


class Rows:
    """`world` is the scene as this reader knows it, and `whole` still has the fighters unknown to them."""

    def __init__(self, wording: Wording, scene: Scene, world: World[Any], whole: World[Any]) -> None:
        self.wording, self.roster, self.scene, self.world = wording, wording.roster, scene, world
        campaign = self.roster.viewer.campaign
        self.rulings, self.intents = rulings_for(campaign), _declared_actions(self.roster, scene, whole)
        self.whole, self.looks = whole, last_looks(self.roster, scene, whole)
        absences = Absence.objects.filter(member__campaign=campaign).select_related("borrower__user")
        self.away = {absence.member_id: absence for absence in absences if absence.covers(timezone.now())}

    def of(self, key: str, place: int | None = None) -> TrackerRow:
        roster, world, viewer = self.roster, self.world, self.roster.viewer
        person, fighter = roster.people[key], world.fighter(key)
        look = self.looks.get(key) or Look.of(roster, world, key)
        row = TrackerRow(
            key,
            roster.name(key) or "",
            roster.portrait_url(key),
            [],
            is_played(person),
            self.away.get(person.player_id or 0) if viewer.role and not person.npc else None,
            viewer.is_gm and world.is_unnoticed(key),
            person.side,
            _turn(world, key, down=look.down),
            place,
            fighter.initiative if fighter and fighter.tiebreak != NOT_ROLLED and roster.sees_scores(key) else None,
            self.intents.get(key),
        )
        # Today's wounds are no part of a flashback, nor of a scene that is over.
        return row if self.scene.flashback or self.scene.closed else self._as_of_today(row, look)

    def _as_of_today(self, row: TrackerRow, look: Look) -> TrackerRow:
        wording, character = self.wording, self.world[row.key]
        reads = self.roster.reads_sheet(row.key) and not self._is_out_of_sight(row.key)
        counters = wording.adapter.other_counters(character) if reads else ()
        standing = self.rulings.standing(character) if reads else ()
        return replace(
            row,
            condition=[wording.note(note) for note in look.notes if wording.shows(note)],
            chips=[chip for chip in chips_of(self.world, row.key) if chip.handle in look.conditions],
            counters=[(wording.word(name), counter) for name, counter in counters],
            standing=[(wording.word(name), value) for name, value in standing],
            hurt=look.hurt,
        )

    def _is_out_of_sight(self, key: str) -> bool:
        """Hiding on the map must look the same as being off it."""
        board = self.whole.board
        if self.roster.reads_all or not board or not self.roster.people[key].npc:
            return False
        return key not in board.tokens or not board.is_in_view(key)


def _turn(world: World[Any], key: str, *, down: bool) -> Turn | None:
    if not (fighter := world.fighter(key)):
        return None
    if down:
        return Turn.DOWN
    # Whether it was done in secret is nobody else's business.
    if fighter.acted or world.declaration(key):
        return Turn.ACTED if fighter.acted else Turn.DECLARED
    return Turn.SURPRISED if fighter.surprised else Turn.LATER if waits_behind(world, key) else Turn.UP


def _declared_actions(roster: Roster, scene: Scene, world: World[Any]) -> dict[str, DeclaredAction]:
    """Declared actions, only for their player and the GM: others would notice an open one replaced by a secret one."""
    mine = [one for one in declared.in_order_of_play(world) if roster.viewer.is_gm or roster.moves(one.actor)]
    rows = Declaration.objects.filter(roster.readable_filter("event__audience"), fight__scene=scene) if mine else None
    heard = set(rows.values_list("event__key", flat=True)) if rows is not None else set()
    found: dict[str, DeclaredAction] = {}
    for one in (one for one in mine if one.event in heard):
        try:
            command = declared.command_of(world, one)
        except Refused:
            continue
        planned = declared.as_planned(world, command)
        impossible = CardDisplay(gettext("What was declared cannot be done as things stand."))
        found[one.actor] = DeclaredAction(
            one.event,
            impossible
            if check(planned, command)
            else display_of(declared.announcement(planned, command), Wording(roster)),
            command.modifier if declared.has_modifier(command) else None,
            command.subject.id if declared.has_target(command) else None,
            found.get(one.actor),
        )
    return found
