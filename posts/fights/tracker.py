"""The fight tracker as one reader sees it. Characters unknown to the reader leave no trace in it."""

from dataclasses import dataclass, replace

from campaigns.access import Viewer, can_manage
from characters.belongings.access import as_seen_by
from characters.roster import Roster
from characters.sides import Side
from posts import worlds
from posts.fights.awaited import Waiting, waiting_in
from posts.fights.gm_tools import GmTools, gm_tools
from posts.fights.rows import Rows, TrackerRow, Turn
from posts.fights.sides import Band, bands_of, by_side
from posts.models import GameClock, Scene
from posts.wording import Wording
from posts.wording.dates import game_time
from posts.worlds.fights import notices
from posts.worlds.looks import as_last_seen_by, hidden_fighters
from rules.system import System

# With more lines than this, the tracker is set tighter, so that thirteen fit on a laptop's screen.
ROOMY_LINES = 7


@dataclass(frozen=True)
class Tracker:
    round: int
    declared: bool
    # In order of play.
    fighters: list[TrackerRow]
    others: list[TrackerRow]
    waiting: list[Waiting]
    when: str
    lowest_first: bool
    tools: GmTools | None

    @property
    def everyone(self) -> list[TrackerRow]:
        return self.fighters + self.others

    @property
    def sides(self) -> list[tuple[Side, list[Band]]]:
        return by_side(self.fighters)

    @property
    def onlookers(self) -> list[Band]:
        return bands_of(sorted(self.others, key=lambda row: row.side is not Side.PARTY))

    @property
    def is_crowded(self) -> bool:
        return len(self.fighters or self.others) > ROOMY_LINES

    @property
    def my_move(self) -> bool:
        return any(wait.mine for wait in self.waiting)

    @property
    def yet_to_act(self) -> list[str]:
        return [entry.name for entry in self.fighters if entry.turn in (Turn.UP, Turn.LATER)]

    @property
    def crowd(self) -> int:
        """How many of the GM's own fighters are yet to act."""
        return sum(entry.turn in (Turn.UP, Turn.LATER) and not entry.played for entry in self.fighters)

    @property
    def no_foe_in_sight(self) -> bool:
        foes = [entry for entry in self.fighters if not entry.played and entry.side is not Side.PARTY]
        return bool(foes) and all(entry.stranger for entry in foes)

    @property
    def has_declarations(self) -> bool:
        return any(entry.turn is Turn.DECLARED for entry in self.fighters)


def tracker(viewer: Viewer, scene: Scene) -> Tracker:
    roster = Roster.of(viewer)
    real, wording = worlds.load_world(viewer, scene), Wording(roster)
    whole = as_seen_by(as_last_seen_by(real, roster, hidden_fighters(real)), roster)
    known = tuple(one for one in whole.fight.fighters if notices(roster, one.id, one.seen_by)) if whole.fight else ()
    world = replace(whole, fight=replace(whole.fight, fighters=known) if whole.fight and known else None)
    rows = Rows(wording, scene, world, whole)
    fighters = [rows.of(fighter.id, place) for place, fighter in enumerate(known, 1)]
    minutes = GameClock.objects.filter(scene=scene).values_list("minutes", flat=True).first()
    return Tracker(
        world.fight.round if world.fight else 0,
        bool(world.fight and world.fight.declared),
        fighters,
        [rows.of(key) for key in world.cast_ids if roster.knows(key) and not world.fighter(key)],
        waiting_in(roster, scene, fighters),
        "" if minutes is None else game_time(minutes),
        not System.of(world).fights.highest_first(world),
        gm_tools(wording, whole, minutes) if can_manage(viewer) else None,
    )
