"""What a character could do about a square, or about whoever stands on it. Each option is a tag, tried dry."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from campaigns.text_lists import join_names
from core.text import capfirst
from posts import markup
from posts.builder import titles
from posts.builder.context import BuilderContext
from posts.builder.fields import options_of
from posts.writing.forecast import Forecast, forecast
from rules import bearing, declared, limits, reach
from rules.board import metres
from rules.book.entries import Usable
from rules.book.scripts import needs_target
from rules.common.moving import MOVE, PLACE
from rules.dice import LowDice
from rules.effects.areas import caught, is_area
from rules.effects.naming import written
from rules.grid import Path, Square, length
from rules.play import dry_run, play
from rules.refusals import Refusal, Refused
from rules.system import System
from rules.tags.kinds import ON_THE_SHEET
from rules.tags.reading import read_tag
from rules.tags.verbs import AS, Command
from rules.tags.vocabulary import Vocabulary
from rules.tags.who import Someone, by_id
from rules.tags.writing import write_tag
from rules.words import spell
from rules.world import MOVE_AFTER, MOVE_BEFORE, World

# Each option takes several dry runs. The builder has the rest.
MOST_ENTRIES = 8


@dataclass(frozen=True)
class Option:
    title: str
    # With its brackets. So is the tag of the draft whose place it takes, if any.
    tag: str
    replaces: str
    walks: bool
    refusal: Refusal | None = None
    reason: str = ""
    forecast: Forecast | None = None
    # The walk that it includes.
    path: Path = ()
    distance: str = ""
    # For a power used on an area, the names of those who are seen to be in it.
    caught: str | None = None


class _Drafted(NamedTuple):
    text: str
    command: Command


@dataclass(frozen=True)
class Planner:
    """The options of one actor, given what the draft already does."""

    context: BuilderContext
    actor: str
    draft: str
    # In metres, for the powers that can take several targets.
    radius: int

    @cached_property
    def drafted(self) -> list[_Drafted]:
        names, found = self.context.names, []
        with suppress(Refused):
            for tag in markup.parse(self.draft, Vocabulary(System.of(names.world).verbs)).tags[: limits.TAGS_A_POST]:
                with suppress(Refused):
                    command = replace(read_tag(tag.text, names), key=tag.slot)
                    if command.verb.needs_map or command.verb.reach or command.verb.stance:
                        found.append(_Drafted(self.draft[slice(*tag.span)], command))
        return found

    def _starting_point(self, *, walks: bool) -> tuple[World[Any], str]:
        """A second move takes the place of the first, and so does a second action: people change their minds."""
        own = (
            at
            for at, one in enumerate(self.drafted)
            if _mover(one.command) == self.actor and _walks(one.command) == walks
        )
        at = max(own, default=len(self.drafted))
        return self._after(self.drafted[:at]), self.drafted[at].text if at < len(self.drafted) else ""

    def _after(self, drafted: list[_Drafted]) -> World[Any]:
        """Only the map, the turns and the actor are kept: the rest would be made of a dry run's dice."""
        world = self.context.names.world
        for _text, command in drafted:
            after = play(world, [command], LowDice())[0].after
            world = replace(world.put(after[self.actor]), board=after.board, fight=after.fight)
        return world

    @cached_property
    def before_moving(self) -> tuple[World[Any], str]:
        return self._starting_point(walks=True)

    @cached_property
    def before_acting(self) -> tuple[World[Any], str]:
        return self._starting_point(walks=False)

    def _as_planned(self, world: World[Any], command: Command) -> World[Any]:
        return declared.as_planned(world, command) if declared.may_wait(world, command) else world

    @cached_property
    def moving_from(self) -> World[Any]:
        """The world in which the actor's next move starts."""
        return self._as_planned(self.before_moving[0], Command(MOVE, self.context.names.author, self.actor))

    @cached_property
    def acting_from(self) -> World[Any]:
        """The world in which the actor's next action is taken."""
        return self._with_declared(self.before_acting[0], up_to=MOVE_BEFORE)

    @cached_property
    def outcome(self) -> World[Any]:
        """With the actor's token where the draft, and what has been declared, will leave it."""
        return self._with_declared(self._after(self.drafted), up_to=MOVE_AFTER)

    def _with_declared(self, world: World[Any], *, up_to: int) -> World[Any]:
        for one in declared.in_order_of_play(world):
            if one.actor == self.actor and one.timing <= up_to:
                with suppress(Refused):
                    [step] = play(world, [declared.command_of(world, one)], LowDice())
                    world = replace(world, board=step.after.board)
        return world

    @cached_property
    def may_run(self) -> bool:
        here = reach.square_of(self.moving_from, self.actor)
        return bool(self.context.verb("run_to") and (run := self._option("", f"correr {here}")) and not run.refusal)

    def for_square(self, square: Square) -> list[Option]:
        found = []
        if reach.square_of(self.moving_from, self.actor):
            found = list(self._moves(str(square), _("Move here")))
            if found[0].refusal and found[0].refusal.code == "map.too_far":
                runs = [self._option(_("Run here"), f"correr {square}")] if self.may_run else []
                nearer = self._moves(f"hacia {square}", _("Move as near as possible"))
                found = [one for one in (*runs, *nearer) if one and not one.refusal] + found[:1]
        found += self._blasts(square)
        if self.context.names.author.gm:
            secret = ", oculta" * self._is_hiding
            found += filter(
                None, [self._option(_("Place here, with no walk"), f"colocar #{self.actor}, {square}{secret}")]
            )
        return found

    def for_target(self, target: str) -> list[Option]:
        world, people = self.context.names.world, self.context.wording.roster.people
        foe = people[target].side != people[self.actor].side
        found = list(self._attacks(target) if foe else self._care(target))
        weapons = {option.title.lower() for option in found}
        found += [option for option in self._uses(target) if option.title.lower() not in weapons]
        if square := reach.square_of(world, target):
            found += self._blasts(square)
        # One reason is enough when it is the same for all.
        refused = {one.reason: one for one in reversed(found) if one.refusal}
        possible = [one for one in found if not one.refusal]
        nearer = (one for one in self._moves(f"hacia #{target}", _("Move closer")) if one.path)
        return [*possible, *nearer, *reversed(refused.values())]

    @property
    def _is_hiding(self) -> bool:
        world = self.context.names.world
        token = reach.board_of(world).tokens.get(self.actor)
        return self.actor in world.strangers or bool(token and token.hidden)

    def _moves(self, where: str, title: str) -> Iterator[Option]:
        ways = [(title, "")]
        if self._is_hiding:
            ways = [
                (_("%(move)s, unseen") % {"move": title}, ", oculta"),
                (_("%(move)s, in the open") % {"move": title}, ""),
            ]
        yield from filter(None, (self._option(words, f"mover {where}{clause}") for words, clause in ways))

    def _attacks(self, target: str) -> Iterator[Option]:
        context, verb = self.context, self.context.verb("attack")
        clauses = {clause.key: clause for clause in verb.clauses} if verb else {}
        weapons = (
            options_of(clauses["weapon"].kind, context.names.acting(self.actor), context.language)
            if "weapon" in clauses
            else []
        )
        carried = (one for one in weapons if one.group == ON_THE_SHEET.of(context.language))
        ways = [(capfirst(one.label), f", con {one.exact}") for one in carried]
        # Where an attack is the use of an entry, naming no weapon means the first one.
        for name, clause in ways if verb and verb.runs_entry else [*ways, (_("Unarmed"), "")]:
            if not (attack := self._option(name, f"ataque #{target}{clause}")):
                continue
            if attack.refusal and attack.refusal.code in ("map.too_far", "fight.acted") and "all_out" in clauses:
                charge = self._option(
                    _("Charge: %(weapon)s") % {"weapon": name.lower()}, f"ataque #{target}{clause}, impetuoso"
                )
                attack = charge if charge and not charge.refusal else attack
            yield attack

    @cached_property
    def _aimed_entries(self) -> list[Usable]:
        names = self.context.names
        usable = bearing.usable(names.world, self.actor) if names.author.may_read(self.actor) else []
        return sorted(filter(needs_target, usable), key=lambda entry: entry.range is None)[:MOST_ENTRIES]

    @property
    def area_entries(self) -> list[Usable]:
        return [entry for entry in self._aimed_entries if entry.targets > 1 and entry.range is not None]

    def _use(self, entry: Usable, title: str, clauses: str) -> Option | None:
        language = self.context.language
        return self._option(
            title % {"name": spell(entry.name, language)}, f"usar {written(entry.name, language)}, {clauses}"
        )

    def _uses(self, target: str) -> Iterator[Option]:
        return filter(None, (self._use(entry, "%(name)s", f"sobre #{target}") for entry in self._aimed_entries))

    def _blasts(self, square: Square) -> Iterator[Option]:
        clauses = f"sobre {square}, radio {self.radius}"
        return filter(None, (self._use(entry, _("%(name)s, on this area"), clauses) for entry in self.area_entries))

    def _care(self, target: str) -> Iterator[Option]:
        """Offered only where it would work, so not for someone whose wounds the author may not know."""
        names = self.context.names
        if names.world[target].npc and not names.author.may_read(target):
            return
        for verb in filter(None, map(self.context.verb, ("stabilise", "first_aid"))):
            option = self._option(titles.verb_title(verb, self.context.wording), f"{verb.words.es} #{target}")
            if option and (not option.refusal or option.refusal.code.startswith("map.")):
                yield option

    def _option(self, title: str, tag: str) -> Option | None:
        names, wording = self.context.names, self.context.wording
        try:
            command = read_tag(tag, names.acting(self.actor))
        except Refused:
            return None
        walks = _walks(command)
        world, replaces = self.before_moving if walks else self.before_acting
        option = Option(title, f"[{self._written(command)}]", replaces, walks)
        [run] = dry_run(world, [command])
        if run.refusal:
            return replace(option, refusal=run.refusal, reason=wording.refusal(run.refusal))
        start = self._as_planned(world, command)
        if not run.declares or command.verb is PLACE:
            end = run.low.after
        else:
            end = reach.carry_out(start, command, LowDice())[0]
        was, now = (reach.board_of(one).tokens.get(self.actor) for one in (start, end))
        if was and now and was.square != now.square and now.trail:
            distance = metres(reach.span_of(start, self.actor, length(now.trail))).of(wording.language)
            option = replace(option, path=now.trail, distance=distance)
        if is_area(command):
            names_caught = (self.context.names.author.knows[id] for id in caught(start, command).seen)
            option = replace(option, caught=join_names(names_caught))
        return option if walks else replace(option, forecast=forecast(run, wording))

    def _written(self, command: Command) -> str:
        """As a person would write it, unless a name would then be misread."""
        names, language = self.context.names, self.context.language
        if command.actor_id not in (None, names.actor_id):
            command = replace(command, values={**command.values, AS: (Someone().parse(f"#{self.actor}", names),)})
        with suppress(Refused):
            if read_tag(natural := write_tag(command, language), names) == command:
                return natural
        values = {clause: by_id(value) for clause, value in command.values.items()}
        return write_tag(replace(command, subject=by_id(command.subject), values=values), language)


def _walks(command: Command) -> bool:
    return command.verb.needs_map


def _mover(command: Command) -> str | None:
    return command.target if command.verb is PLACE else command.actor_id
