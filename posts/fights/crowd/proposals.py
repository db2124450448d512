"""What is proposed for each fighter: its last action, on a target that it can reach."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.access import Viewer
from posts.builder.context import BuilderContext
from posts.fights.crowd import moves
from posts.fights.crowd.moves import Move
from posts.models import Scene, Voice
from posts.waiting.updating import is_played
from rules import declared, limits, reach
from rules.common.turns import waits_behind, yet_to_act
from rules.play import check
from rules.refusals import Refused
from rules.system import System
from rules.tags.reading import read_tag

# On a map each try finds a path, so only the nearest few are tried.
TARGETS_TRIED = 3


@dataclass(frozen=True)
class FighterOrder:
    """What one fighter is to do."""

    actor: str
    move: Move
    target: str = ""
    # More clauses for the tag, as the GM typed them.
    extra: str = ""


class Crowd:
    """The GM's fighters who are yet to act, in order of play."""

    def __init__(self, viewer: Viewer, scene: Scene) -> None:
        self.viewer, self.scene, self.context = viewer, scene, BuilderContext.of(viewer, scene, Voice.NARRATOR)
        self.world, self.people = self.context.names.world, self.context.wording.roster.people
        fighters = self.world.fight.fighters if self.world.fight else ()
        self.pending = [one.id for one in fighters if yet_to_act(self.world, one.id)]
        self.actors = [id for id in self.pending if not is_played(self.people[id])]
        # Each is tried as if its turn had come.
        self.names = replace(
            self.context.names, world=replace(self.world, options={**self.world.options, "strict_order": False})
        )

    @cached_property
    def last(self) -> dict[str, FighterOrder]:
        """Each one's last action, for those that have one."""
        recent, found = moves.recent_tags(self.viewer, self.scene), {}
        for id in self.actors:
            for command in moves.past_commands(self.names.acting(id), recent.get(id, [])):
                if command.verb.key == "pass":
                    continue
                order = FighterOrder(id, moves.move_of(command, self.context.language), moves.target_of(command) or "")
                if order.move.attacks or self._works(order):
                    found[id] = order
                    break
        return found

    @cached_property
    def moves(self) -> dict[str, list[Move]]:
        def of(id: str) -> list[Move]:
            someone = next((other for other in self.world.cast_ids if other != id), id)
            last = [self.last[id].move] if id in self.last else []
            return list(dict.fromkeys([*last, *moves.moves_of(self.context, id, someone)]))

        return {id: of(id) for id in self.actors}

    @property
    def ending_tag(self) -> str:
        """Empty if the players know of no fighter, since an open card would tell them of the fight."""
        fighters = self.world.fight.fighters if self.world.fight else ()
        if all(self.world.is_unnoticed(one.id) for one in fighters):
            return ""
        verb = next(verb for verb in System.of(self.world).verbs if verb.ends_round)
        return f"[{verb.words.of(self.context.language)}]"

    def is_hiding(self, id: str) -> bool:
        board = self.world.board
        return self.world.is_unnoticed(id) or bool(board and id in board.tokens and not board.is_in_view(id))

    def proposals(self) -> list[FighterOrder]:
        """Whoever is hiding waits, since acting would show it. So does whoever's turn has not come."""
        orders, load, world = [], Counter[str](), self.world
        room = limits.TAGS_A_POST - 1
        for id in self.actors:
            held = self.is_hiding(id) or waits_behind(world, id) or room < len(moves.approaching().tags)
            order = FighterOrder(id, moves.waiting()) if held else next(self._candidates(id, load))
            if order.move.tags:
                world, room = world.acted(id), room - len(order.move.tags)
                load[order.target] += 1
            orders.append(order)
        return orders

    def _candidates(self, id: str, load: Counter[str]) -> Iterator[FighterOrder]:
        """An escape, the last action, any attack, standing up, then a walk. With none, the GM must choose."""
        foes, last = self._foes(id, load), self.last.get(id)
        tries = [FighterOrder(id, move, foe) for move in self.moves[id] if move.attacks for foe in foes]
        if last and not last.move.needs_target:
            tries.insert(0, last)
        elif last and last.target in self.people and self.people[last.target].side is self.people[id].side:
            # Aid to a friend is repeated, but not a blow on someone who has since become one.
            tries[:0] = [] if last.move.attacks else [last]
        elif last:
            tries[:0] = [replace(last, target=foe) for foe in foes]
        ways_out = [FighterOrder(id, move) for move in moves.ways_out(self.context, id)]
        tries = [*ways_out, *tries] if any(self.world.system.ties(self.world[id])) else [*tries, *ways_out]
        if moves.approaching() in self.moves[id]:
            tries += [FighterOrder(id, moves.approaching(), foe) for foe in foes]
        yield from filter(self._works, dict.fromkeys(tries))
        yield FighterOrder(id, moves.passing() if self._works(FighterOrder(id, moves.passing())) else moves.waiting())

    def _foes(self, id: str, load: Counter[str]) -> list[str]:
        """Those still standing on another side: the one in its hold, the last target, the nearest, the least beset."""
        world, last = self.world, self.last[id].target if id in self.last else ""
        assert world.fight

        def rank(foe: str) -> tuple[bool, bool, int, int]:
            distance = reach.distance_between(world, self.names.author, id, foe) or 0
            return foe not in world.system.ties(world[id]), foe != last, distance, load[foe]

        others = (one.id for one in world.fight.fighters if self.people[one.id].side is not self.people[id].side)
        standing = (foe for foe in others if world.system.can_act(world[foe]) and not self.is_hiding(foe))
        return sorted(standing, key=rank)[:TARGETS_TRIED]

    def _works(self, order: FighterOrder) -> bool:
        try:
            command = read_tag(order.move.filled_in(order.actor, order.target)[0], self.names.acting(order.actor))
        except Refused:
            return False
        world = self.names.world
        world = declared.as_planned(world, command) if declared.may_wait(world, command) else world
        return not check(world, command) and (command.verb.movement or declared.takes_action(world, command))
