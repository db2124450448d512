"""The verbs that someone may use now, and why not the others."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from posts.builder import entries, titles
from posts.builder.context import BuilderContext
from posts.builder.rolls import RollForm
from rules.results import Ref
from rules.system import System
from rules.tags.verbs import Verb

# The shared verbs that get a tab of their own, while they are usable.
PLAYER_FIRST = ("initiative", "attack", "plain")
FIGHTER_FIRST = ("attack", "dodge", "pass")
GM_FIRST = ("round", "time", "attack", "damage", "plain")
# The letters that fit in one row of tabs on a phone, beside "More…". A gap is worth two.
PHONE_ROW = 38


@dataclass(frozen=True)
class MenuItem:
    key: str
    title: str
    help: str
    gm_only: bool
    # Why it cannot work now.
    reason: str = ""
    # A phone leaves this tab to "More…".
    spare: bool = False


def usual_verb(context: BuilderContext, actor: str | None) -> Verb:
    """Where the builder opens: a fighter attacks, any other character makes a check, and the narrator asks for one.

    With no foe to fight, saving someone comes before all that.
    """
    world = context.names.world
    if actor:
        others = (world[one.id] for one in context.names.cast)
        people = context.wording.roster.people
        foes = any(people[one.id].side is not people[actor].side and not world.system.is_dead(one) for one in others)
        if not context.names.author.gm and not (world.fight and foes) and (urgent := _urgent(context, actor)):
            return urgent[0]
        key = "attack" if foes and (fighter := world.fighter(actor)) and not fighter.acted else ""
    else:
        key = "request" if context.names.author.gm and any(not one.npc for one in world.cast) else "plain"
    return context.verb(key) or System.of(world).check


def checked_item(context: BuilderContext, verb: Verb, actor: str) -> MenuItem | None:
    """The verb's menu item, with the reason if it cannot be used now. None if the sheet lacks what it needs."""
    form = RollForm(context, verb, {"as": [actor]})
    fields = form.fields()
    if empty := [field for field in fields if field.required and not (field.options or field.is_typed)]:
        # With no traits to pick, a number of dice will do.
        return menu_item(context, verb) if empty[0].widget == "sum" or empty[0].search else None
    if verb.key == entries.USE:
        return menu_item(context, verb)  # each power says for itself why it cannot be used
    reason = form.fitter.obstacle(fields)
    if reason and reason.code == "actor.needed":
        return menu_item(context, verb, _("It needs a character in the scene."))
    if reason and reason.code == "handout.to_whom":
        return menu_item(context, verb)  # its form asks
    if reason and not actor and form.actor and reason.params.get("who") == Ref(form.actor):
        return menu_item(context, verb)  # the narrator has yet to say who acts
    return menu_item(context, verb, context.wording.refusal(reason) if reason else "")


def menu_item(context: BuilderContext, verb: Verb, reason: str = "") -> MenuItem:
    wording = context.wording
    return MenuItem(verb.key, titles.verb_title(verb, wording), titles.verb_help(verb, wording), verb.gm_only, reason)


def every_verb(context: BuilderContext, actor: str) -> list[MenuItem]:
    return [found for verb in context.buildable if (found := checked_item(context, verb, actor))]


def tabs(context: BuilderContext, actor: str, current: Verb | None) -> list[MenuItem]:
    world, gm = context.names.world, context.names.author.gm
    first = GM_FIRST if gm else FIGHTER_FIRST if world.fighter(actor) else PLAYER_FIRST
    keys = [key for key in first if key != ("time" if world.fight else "round")]
    tests = [verb for verb in context.verbs if verb.gm_only and verb.requestable and not world.fight]
    verbs = [
        *([] if gm else _urgent(context, actor)),
        context.verb("request"),
        System.of(world).check,
        _casting(context, actor),
        context.verb(entries.USE) if entries.can_use_something(world, actor) else None,
        *map(context.verb, keys),
        *tests,
        current,
    ]
    found = []
    for verb in dict.fromkeys(filter(None, verbs)):
        if verb.key != "initiative" or verb is current or _can_work(context, verb, actor):
            found.append(menu_item(context, verb))
    return _fitted(found, current.key if current else "")


def _casting(context: BuilderContext, actor: str) -> Verb | None:
    world = context.names.world
    being = world[actor].being if actor in world.characters else None
    return System.of(world).book.spell_verb if being and being.spells else None


def _fitted(tabs: list[MenuItem], current: str) -> list[MenuItem]:
    """Mark as `spare` the tabs that do not fit on a phone. The open tab always fits."""
    room, spare = PHONE_ROW, set()
    for tab in sorted(tabs, key=lambda tab: tab.key != current):
        room -= len(tab.title) + 2
        if room < 0 and tab.key != current:
            spare.add(tab.key)
    return [replace(tab, spare=tab.key in spare) for tab in tabs]


def advice(context: BuilderContext, verb: Verb) -> list[str]:
    notes = verb.advice(context.names.world) if verb.advice else ()
    return [context.wording.note(note) for note in notes if context.wording.shows(note)]


def _can_work(context: BuilderContext, verb: Verb, actor: str) -> bool:
    return bool((tried := checked_item(context, verb, actor)) and not tried.reason)


def _urgent(context: BuilderContext, actor: str) -> list[Verb]:
    return [verb for verb in context.verbs if verb.urgent and _can_work(context, verb, actor)]


def askable(context: BuilderContext) -> list[Verb]:
    check = System.of(context.names.world).check
    return sorted((verb for verb in context.verbs if verb.requestable), key=lambda verb: verb is not check)
