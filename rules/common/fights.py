"""`[combate]`, `[iniciativa]`, `[turno]` and `[pasar]`, around what each system does its own way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from rules.book.entries import SCORES
from rules.common.clauses import check_all_alive
from rules.common.danger import doubt_losses
from rules.common.turns import check_able, check_action_left, check_free, not_fighting_elsewhere, take_action
from rules.dice import Dice
from rules.lurking import for_witnesses, who_sees_him_join
from rules.refusals import Refusal, refusal
from rules.results import Figures, Line, Note, Ref, Result, Roll, Sight, note
from rules.system import FightRules
from rules.tags.kinds import Flag, OneOf
from rules.tags.names import exact
from rules.tags.verbs import Clause, Command, GmVerb, Verb
from rules.tags.who import Group, Who
from rules.words import Words
from rules.world import Fight, Fighter, World

S = TypeVar("S")

FIGHT = Words("combate", "fight", ("combat",))
END = Words("fin", "end", ("terminar", "termina"))
JOIN = Words("iniciativa", "initiative")
INITIATIVE = SCORES["initiative"]
SURPRISE: Clause[Group] = Clause("surprise", Words("sorpresa", "surprise"), Who())
DECLARED: Clause[bool] = Clause("declared", Words("declarado", "declared", ("declarada", "declarados")), Flag())
# It cannot be typed. The tracker starts a fight with two commands when some of its fighters are hidden.
SAME_START: Clause[bool] = Clause("same_start", None, Flag())


@dataclass(frozen=True)
class FightVerbs(Generic[S]):
    rules: FightRules[S]

    def verbs(self) -> tuple[Verb, ...]:
        return (
            GmVerb(
                "fight_end",
                FIGHT,
                _running,
                self._end,
                subject=OneOf(END, lambda names: (END,), lambda word: word),
                example=Words("combate fin", "fight end"),
                claims=lambda subject: bool(exact(subject, [(END, True)])),
            ),
            GmVerb(
                "fight",
                FIGHT,
                _check_start,
                self._start,
                subject=Who(),
                clauses=(SURPRISE, DECLARED),
                example=Words("combate todos y Matón", "fight all and Matón"),
            ),
            Verb(
                "initiative",
                JOIN,
                _check_join,
                self.join,
                clauses=self.rules.initiative_clauses,
                example=JOIN,
            ),
            GmVerb(
                "round",
                Words("turno", "round", ("asalto",)),
                lambda world, command: None,
                self._round,
                example=Words("turno", "round"),
                ends_round=True,
                doubt=doubt_losses,
            ),
            Verb("pass", Words("pasar", "pass", ("paso",)), _check_pass, self._pass, example=Words("pasar", "pass")),
        )

    def _start(self, world: World[S], command: Command, dice: Dice) -> tuple[World[S], Result]:
        # If the players know none of the fighters, then for them the fight starts now.
        begun = world.fight and (command.secret or not all(world.is_unnoticed(one.id) for one in world.fight.fighters))
        title = note("fight.hidden" if command.has(SAME_START) else "fight.grows" if begun else "fight.starts")
        ids, notes = not_fighting_elsewhere(world, command.subject.of(world))
        lines: list[Line] = [*notes]
        aware = {character.id for character in command[SURPRISE].of(world)} if command.has(SURPRISE) else None
        late_surprise = self._surprises_latecomers(world)
        fight = world.fight or Fight()
        world = replace(world, fight=replace(fight, declared=fight.declared or command.has(DECLARED)))
        for id in ids:
            if not world.fighter(id):
                surprised = late_surprise if aware is None else id not in aware
                fighter = Fighter(id, surprised=surprised, seen_by=who_sees_him_join(world, command, id))
                world, added = self._add(world, fighter, 0, dice)
                lines += added
        manner = [note("fight.declared")] if command.has(DECLARED) else []
        manner += [note("fight.ambush")] if command.has(SURPRISE) else []
        return world, Result(title, (*manner, order_note(world)), tuple(lines), _last_figures(lines))

    def join(self, world: World[S], command: Command, dice: Dice) -> tuple[World[S], Result]:
        seen_by = who_sees_him_join(world, command, command.actor)
        fighter = Fighter(command.actor, surprised=self._surprises_latecomers(world), seen_by=seen_by)
        world, lines = self._add(world, fighter, command.modifier, dice)
        return world, Result(
            note("fight.joins", command.actor), (order_note(world),), tuple(lines), _last_figures(lines)
        )

    def _surprises_latecomers(self, world: World[S]) -> bool:
        fighters = world.fight.fighters if world.fight else ()
        return self.rules.latecomers_are_surprised and any(fighter.surprised for fighter in fighters)

    def _add(self, world: World[S], fighter: Fighter, modifier: int, dice: Dice) -> tuple[World[S], list[Line]]:
        assert world.fight
        world = replace(world, fight=replace(world.fight, fighters=(*world.fight.fighters, fighter)))
        world = self.rules.enter(world, fighter.id)
        lines: list[Line] = []
        if self.rules.surprised_roll_at_once or not fighter.surprised:
            world, roll = self.place(world, fighter, modifier, dice)
            # A game with no initiative has nothing to show.
            lines += [roll] if roll.dice or roll.parts else []
        if fighter.surprised:
            lines.append(note("fight.surprised", fighter.id))
        return world, lines

    def place(self, world: World[S], fighter: Fighter, modifier: int, dice: Dice) -> tuple[World[S], Roll]:
        """Roll initiative and take a place in the order: on a full tie, after whoever rolled earlier."""
        assert world.fight
        roll, tiebreak = self.rules.roll_initiative(world, fighter.id, modifier, dice)
        fighter = replace(fighter, initiative=roll.total, tiebreak=tiebreak)
        sign = -1 if self.rules.highest_first(world) else 1

        def rank(one: Fighter) -> tuple[bool, int, int]:
            return one.initiative is None, sign * (one.initiative or 0), -one.tiebreak

        others = [other for other in world.fight.fighters if other.id != fighter.id]
        others.insert(
            next((at for at, other in enumerate(others) if rank(other) > rank(fighter)), len(others)), fighter
        )
        return replace(world, fight=replace(world.fight, fighters=tuple(others))), roll

    def _round(self, world: World[S], command: Command, dice: Dice) -> tuple[World[S], Result]:
        before, (ids, notes) = world, not_fighting_elsewhere(world, world.living)
        lines: list[Line] = [*notes]
        for id in ids:
            world, happened = self.rules.end_round(world, id, dice)
            lines += for_witnesses(world, id, happened)
        news = tuple(line for one in self.rules.news(before, world) for line in for_witnesses(world, one.about, [one]))
        if not (fight := world.fight):
            return world, Result(note("round.passes"), news, tuple(lines), _last_figures(lines))
        fresh = tuple(replace(fighter, acted=False, surprised=False) for fighter in fight.fighters)
        world = replace(world, fight=replace(fight, fighters=fresh, round=fight.round + 1))
        for fighter in fresh:
            if fighter.initiative is None and not world.system.is_dead(world[fighter.id]):
                world, roll = self.place(world, fighter, 0, dice)
                lines += for_witnesses(world, fighter.id, [roll])
        title = note("round.starts", round=fight.round + 1)
        return world, Result(title, (*news, order_note(world)), tuple(lines), _last_figures(lines))

    def _end(self, world: World[S], command: Command, dice: Dice) -> tuple[World[S], Result]:
        assert world.fight
        fighters = world.fight.fighters
        lapsed = tuple(note("declared.lapsed", one.id, Sight.GM) for one in fighters if world.declaration(one.id))
        for fighter in fighters:
            world = self.rules.leave(world, fighter.id)
        return self.rules.finish(replace(world, fight=None)), Result(note("fight.ends"), lines=lapsed)

    def _pass(self, world: World[S], command: Command, dice: Dice) -> tuple[World[S], Result]:
        return self.rules.give_up_action(take_action(world, command.actor), command.actor), Result(
            note("pass", command.actor)
        )


def _running(world: World[Any], command: Command) -> Refusal | None:
    return None if world.fight else refusal("fight.none")


def _not_elsewhere(world: World[Any], *ids: str) -> Refusal | None:
    return next((refusal("fight.elsewhere", who=Ref(id)) for id in ids if id in world.fighting_elsewhere), None)


def _check_start(world: World[Any], command: Command) -> Refusal | None:
    group: Group = command.subject
    if world.flashback:
        return refusal("fight.in_flashback")
    if aware := command.get(SURPRISE):
        if world.fight and not command.has(SAME_START):
            return refusal("fight.late_surprise")
        fighters = {character.id for character in group.of(world)}
        if left_out := [character.id for character in aware.of(world) if character.id not in fighters]:
            return refusal("fight.surprise_outsider", who=Ref(left_out[0]))
    return check_all_alive(world, group) or _not_elsewhere(world, *(named.id for named in group.named))


def _check_join(world: World[Any], command: Command) -> Refusal | None:
    if world.fighter(command.actor):
        return refusal("fight.already_in", who=Ref(command.actor))
    return _running(world, command) or _not_elsewhere(world, command.actor)


def _check_pass(world: World[Any], command: Command) -> Refusal | None:
    if world.fight and not world.fighter(command.actor):
        return refusal("fight.not_joined", who=Ref(command.actor))
    return (
        _running(world, command)
        or check_able(world, command)
        or check_free(world, command)
        or check_action_left(world, command)
    )


def order_note(world: World[Any]) -> Note:
    fighters = [one for one in world.fight.fighters if one.seen_by is None] if world.fight else []
    placed = (one.id for one in fighters if one.initiative is not None and not world.system.is_dead(world[one.id]))
    return note("fight.order", order=tuple(map(Ref, placed)))


def _last_figures(lines: Sequence[Line]) -> Figures:
    rolls = [line for line in lines if isinstance(line, Roll) and line.among is None]
    return Figures.of(rolls[-1]) if rolls else Figures()
