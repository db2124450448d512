"""What one of the GM's fighters could do this round, with the target left open."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.ledger.models import Event
from core.text import capfirst
from posts import access
from posts.builder.context import BuilderContext
from posts.fights.weapons import best_first
from posts.models import Scene
from rules import bearing, declared
from rules.book.scripts import needs_target
from rules.effects.areas import ON, RADIUS
from rules.effects.conditions import END
from rules.effects.naming import written
from rules.play import check
from rules.refusals import Refused
from rules.system import System
from rules.tags.names import Named, Names
from rules.tags.reading import read_tag
from rules.tags.verbs import AS, FORCE, HIDDEN, LABEL, MODIFIER, Command
from rules.tags.who import Group, by_id
from rules.tags.writing import write_tag
from rules.words import spell

# Stands in a tag where the target's id will go.
TARGET = "target"
# And this where the fighter's own will, so that several can share the move.
ACTOR = "actor"
WAIT = "wait"
# How far back the scene is read for what each fighter last did, and how many of its tags are tried.
CARDS_READ, TAGS_TRIED = 400, 4
MOST_ENTRIES = 20
# These belong to one moment, so they are not repeated.
_OF_THE_MOMENT = (AS, FORCE, LABEL, MODIFIER)


@dataclass(frozen=True)
class Move:
    # In Spanish and without brackets. A walk takes no action, so a pass follows it.
    tags: tuple[str, ...]
    label: str = field(compare=False)
    attacks: bool = field(default=False, compare=False)

    @property
    def value(self) -> str:
        return "; ".join(self.tags) or WAIT

    @property
    def needs_target(self) -> bool:
        return f"#{TARGET}" in self.value

    def filled_in(self, actor: str, target: str) -> list[str]:
        return [tag.replace(f"#{TARGET}", f"#{target}").replace(f"#{ACTOR}", f"#{actor}") for tag in self.tags]


def waiting() -> Move:
    return Move((), _("Not yet"))


def passing() -> Move:
    return Move(("pasar",), _("Pass the turn"))


def approaching() -> Move:
    return Move((f"mover hacia #{TARGET}", "pasar"), _("Move closer"))


def target_of(command: Command) -> str | None:
    group = command.get(ON)
    return command.target or (group.named[0].id if group and len(group.named) == 1 and not group.everyone else None)


def move_of(command: Command, language: str) -> Move:
    """The same action, for any target."""
    values = {clause: value for clause, value in command.values.items() if clause not in _OF_THE_MOMENT}
    shown = replace(command, values=values)
    blank = replace(command, subject=by_id(command.subject), values={one: by_id(held) for one, held in values.items()})
    if command.target:
        shown, blank = replace(shown, verb=replace(shown.verb, subject=None)), replace(blank, subject=Named(TARGET))
    elif target_of(command):
        shown = replace(shown, values={clause: value for clause, value in values.items() if clause is not ON})
        blank = replace(blank, values={**blank.values, ON: (Group((Named(TARGET),)),)})
    return Move((write_tag(blank, "es"),), capfirst(write_tag(shown, language)), command.verb.key == "attack")


def moves_of(context: BuilderContext, actor: str, someone: str) -> list[Move]:
    """Attacks come first. `someone` is any other character, to read the tags with."""
    names, found = context.names.acting(actor), []
    for tag in _tags(context, names, someone):
        with suppress(Refused):
            found.append(move_of(read_tag(tag, names), context.language))
    on_the_map = names.world.board and actor in names.world.board.tokens
    found += [*ways_out(context, actor), *_shaking_off(context, actor)]
    return [*found, *([approaching()] if on_the_map else []), passing(), waiting()]


def ways_out(context: BuilderContext, actor: str) -> list[Move]:
    """Escaping from a hold and standing up, where the system has them."""
    names, found = context.names.acting(actor), []
    for verb in filter(None, map(context.verb, ("escape", "stand"))):
        # Forced, so that it is on the list even before the fighter's turn has come.
        command = read_tag(f"{verb.words.es}, forzar", names)
        if not check(names.world, command) and declared.takes_action(names.world, command):
            found.append(Move((verb.words.es,), capfirst(verb.words.of(context.language))))
    return found


def _shaking_off(context: BuilderContext, actor: str) -> Iterator[Move]:
    """A condition has no roll to end it, so it is the GM's choice, and costs the turn."""
    for held in bearing.forbidding(context.names.world, actor, "move"):
        tag = f"estado #{ACTOR}, {written(held.entry.name, 'es')}, {END.es}"
        yield Move((tag, "pasar"), _("Break free: %(name)s") % {"name": spell(held.entry.name, context.language)})


def _tags(context: BuilderContext, names: Names[Any], someone: str) -> Iterator[str]:
    assert names.actor_id
    if attack := context.verb("attack"):
        yield from (f"ataque #{someone}, con {one.exact}" for one in best_first(context, names.actor_id))
        # Where an attack is the use of an entry, there is none without a weapon.
        if not attack.runs_entry:
            yield f"ataque #{someone}"
    for entry in bearing.usable(names.world, names.actor_id)[:MOST_ENTRIES]:
        if not (attack and attack.runs_entry and System.of(names.world).book.is_weapon(entry)):
            yield f"usar {written(entry.name, context.language)}{f', sobre #{someone}' * needs_target(entry)}"
    if context.verb("dodge"):
        yield "esquivar"


def recent_tags(viewer: Viewer, scene: Scene) -> dict[str, list[tuple[str, bool]]]:
    """Each character's latest tags in the scene, the newest first, with whether each was secret."""
    cards = access.cards(viewer, scene).filter(
        event__campaign=viewer.campaign, event__kind=Event.Kind.TAG, event__voided_by=None, quoted=False
    )
    rows = cards.order_by("-event__sequence", "-event").values_list(
        "event__card__actor", "event__text", "event__audience"
    )
    found: dict[str, dict[str, bool]] = {}
    for actor, text, audience in rows[:CARDS_READ]:
        if actor and text:
            found.setdefault(str(actor), {}).setdefault(text, audience is not None)
    return {actor: list(tags.items())[:TAGS_TRIED] for actor, tags in found.items()}


def past_commands(names: Names[Any], tags: list[tuple[str, bool]]) -> Iterator[Command]:
    """What was done in secret stays hidden. A walk, and a blast on some square, are not worth repeating."""
    for tag, secret in tags:
        with suppress(Refused):
            command = read_tag(tag, names)
            if command.actor_id == names.actor_id and not (command.verb.movement or command.has(RADIUS)):
                hide = secret and not command.secret
                yield replace(command, values={**command.values, HIDDEN: (True,)}) if hide else command
