"""The weapon that the builder picks for an attack: the one used last, or else the best that reaches."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db.models import Q

from campaigns.ledger.models import Event
from posts import access
from posts.builder.context import BuilderContext
from posts.builder.fields import TAPPED, Option, first, options_of
from posts.builder.rolls import SUBJECT, RollForm
from posts.models import Scene
from rules import declared, reach
from rules.refusals import Refused
from rules.system import System
from rules.tags.kinds import ON_THE_SHEET
from rules.tags.names import Names
from rules.tags.reading import read_tag
from rules.tags.verbs import Clause, Command, Verb

WEAPON = "weapon"
# How many of a character's tags are read for its last attack.
TAGS_READ = 12
# On a map each try finds a path, so only the nearest few are tried.
FOES_TRIED = 3


def best_first(context: BuilderContext, actor: str) -> list[Option]:
    """The weapons on the sheet, by what they do in this character's hands."""
    if not (attack := context.verb("attack")):
        return []
    names, clause = context.names.acting(actor), _clause(attack)
    options = options_of(clause.kind, names, context.language)

    def worth(option: Option) -> float:
        with suppress(Refused):
            return System.of(names.world).fights.worth(names.world, actor, clause.kind.parse(option.exact, names))
        return 0

    return sorted((one for one in options if one.group == ON_THE_SHEET.of(context.language)), key=worth, reverse=True)


def with_a_weapon(form: RollForm, scene: Scene | None, *, fresh: bool) -> RollForm:
    """A form that has just been opened gets a weapon. It follows the target until the player picks another."""
    tapped, _sign, target = first(form.picks, TAPPED).partition("=")
    if form.verb.key != "attack" or not form.actor or not (fresh or tapped == SUBJECT):
        return form
    context, names = form.context, form.context.names.acting(form.actor)
    liked: list[Option | None] = [*_used_last(context, names, scene), *best_first(context, form.actor)]
    picked = _first_that_reaches(names, liked, _nearest_foes(context, names))
    if not fresh:
        if list(form.picks.get(WEAPON, ())) != picked:
            return form
        picked = _first_that_reaches(names, liked, [target])
    return replace(form, picks={**form.picks, WEAPON: picked})


def _clause(attack: Verb) -> Clause[Any]:
    return next(clause for clause in attack.clauses if clause.key == WEAPON)


def _used_last(context: BuilderContext, names: Names[Any], scene: Scene | None) -> Sequence[Option | None]:
    """Since the scene's last fight ended. None stands for bare hands."""
    if not scene:
        return []
    viewer = context.wording.roster.viewer
    cards = access.cards(viewer, scene).filter(
        Q(event__card__actor=names.actor_id, event__kind=Event.Kind.TAG) | Q(event__card__verb="fight_end"),
        event__campaign=viewer.campaign,
        event__voided_by=None,
        quoted=False,
    )
    rows = cards.order_by("-event__sequence", "-event").values_list("event__card__verb", "event__text")
    for verb, text in rows[:TAGS_READ]:
        if verb == "fight_end":
            break
        with suppress(Refused):
            if (command := read_tag(text, names)).verb.key == "attack":
                return _weapon_of(command, names, context.language)
    return []


def _weapon_of(attack: Command, names: Names[Any], language: str) -> Sequence[Option | None]:
    clause = _clause(attack.verb)
    options = options_of(clause.kind, names, language)
    if not attack.has(clause):
        # Where an attack is the use of an entry, naming no weapon means the first one.
        return (options[0] if options and attack.verb.runs_entry else None,)
    return [one for one in options if clause.kind.parse(one.exact, names) == attack[clause]][:1]


def _nearest_foes(context: BuilderContext, names: Names[Any]) -> list[str]:
    world, people, actor = names.world, context.wording.roster.people, names.actor_id
    assert actor
    foes = (one.id for one in names.cast if world.board and people[one.id].side is not people[actor].side)
    distances = ((reach.distance_between(world, names.author, actor, id), id) for id in foes)
    return [id for _distance, id in sorted(pair for pair in distances if pair[0] is not None)[:FOES_TRIED]]


def _first_that_reaches(names: Names[Any], weapons: list[Option | None], targets: list[str]) -> list[str]:
    """As the form's pick. If none reaches, it is the first."""
    reaching = (one for one in weapons if any(_reaches(names, one, target) for target in targets))
    weapon = next(reaching, next(iter(weapons), None))
    return [weapon.value] if weapon else []


def _reaches(names: Names[Any], weapon: Option | None, target: str) -> bool:
    try:
        command = read_tag(f"ataque #{target}, con {weapon.exact}" if weapon else f"ataque #{target}", names)
    except Refused:
        return False
    world = reach.without_unseen(names.world, names.author)
    world = declared.as_planned(world, command) if declared.may_wait(world, command) else world
    return not reach.check_reach(world, command)
