"""The verbs that someone may use now, and why not the others."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from posts.builder import titles
from posts.builder.desk import Desk
from posts.builder.rolls import RollForm
from rules.results import Ref
from rules.tags.verbs import Verb

# Of the verbs that every system shares, those that get a button of their own while they can work.
PLAYER_FIRST = ("initiative", "attack", "plain")
FIGHTER_FIRST = ("attack", "dodge", "pass")
GM_FIRST = ("round", "time", "attack", "damage", "plain")
# The letters that fit in one row of tabs on a phone, beside "More…". A gap is worth two.
PHONE_ROW = 38


@dataclass(frozen=True)
class Entry:
    key: str
    title: str
    help: str
    gm_only: bool
    # Why it cannot work now.
    reason: str = ""
    # A phone leaves this tab to "More…".
    spare: bool = False


def usual_verb(desk: Desk, actor: str | None) -> Verb:
    """Where the builder opens: a fighter attacks, any other character makes a check, and the narrator asks for one.

    With no foe to fight, saving someone comes before all that.
    """
    world = desk.names.world
    if actor:
        others = (world[one.id] for one in desk.names.cast)
        foes = any(one.npc != world[actor].npc and not world.system.is_dead(one) for one in others)
        if not desk.names.author.gm and not (world.fight and foes) and (urgent := _urgent(desk, actor)):
            return urgent[0]
        key = "attack" if foes and (fighter := world.fighter(actor)) and not fighter.acted else ""
    else:
        key = "request" if desk.names.author.gm and any(not one.npc for one in world.cast) else "plain"
    return desk.verb(key) or world.system.check


def entry(desk: Desk, verb: Verb, actor: str) -> Entry | None:
    """None if the sheet has nothing to do it with."""
    form = RollForm(desk, verb, {"as": [actor]})
    fields = form.fields()
    if empty := [field for field in fields if field.required and not field.options and not field.is_typed]:
        # With no traits to pick, a number of dice will do.
        return named(desk, verb) if empty[0].widget == "sum" else None
    reason = form.fitter.obstacle(fields)
    if reason and reason.code == "actor.needed":
        return named(desk, verb, _("It needs a character in the scene."))
    if reason and not actor and form.actor and reason.params.get("who") == Ref(form.actor):
        return named(desk, verb)  # the narrator has yet to say who acts
    return named(desk, verb, desk.wording.refusal(reason) if reason else "")


def named(desk: Desk, verb: Verb, reason: str = "") -> Entry:
    wording = desk.wording
    return Entry(verb.key, titles.verb_title(verb, wording), titles.verb_help(verb, wording), verb.gm_only, reason)


def every_verb(desk: Desk, actor: str) -> list[Entry]:
    return [found for verb in desk.buildable if (found := entry(desk, verb, actor))]


def tabs(desk: Desk, actor: str, current: Verb | None) -> list[Entry]:
    world, gm = desk.names.world, desk.names.author.gm
    first = GM_FIRST if gm else FIGHTER_FIRST if world.fighter(actor) else PLAYER_FIRST
    keys = [key for key in first if key != ("time" if world.fight else "round")]
    tests = [verb for verb in desk.verbs if verb.gm_only and verb.requestable and not world.fight]
    verbs = [
        *([] if gm else _urgent(desk, actor)),
        desk.verb("request"),
        world.system.check,
        *map(desk.verb, keys),
        *tests,
        current,
    ]
    found = []
    for verb in dict.fromkeys(filter(None, verbs)):
        if verb.key != "initiative" or verb is current or _can_work(desk, verb, actor):
            found.append(named(desk, verb))
    return _fitted(found, current.key if current else "")


def _fitted(tabs: list[Entry], current: str) -> list[Entry]:
    """The open one always has its place, and then the others in their order."""
    room, spare = PHONE_ROW, set()
    for tab in sorted(tabs, key=lambda tab: tab.key != current):
        room -= len(tab.title) + 2
        if room < 0 and tab.key != current:
            spare.add(tab.key)
    return [replace(tab, spare=tab.key in spare) for tab in tabs]


def advice(desk: Desk, verb: Verb) -> list[str]:
    notes = verb.advice(desk.names.world) if verb.advice else ()
    return [desk.wording.note(note) for note in notes if desk.wording.shows(note)]


def _can_work(desk: Desk, verb: Verb, actor: str) -> bool:
    return bool((tried := entry(desk, verb, actor)) and not tried.reason)


def _urgent(desk: Desk, actor: str) -> list[Verb]:
    return [verb for verb in desk.verbs if verb.urgent and _can_work(desk, verb, actor)]


def askable(desk: Desk) -> list[Verb]:
    check = desk.names.world.system.check
    return sorted((verb for verb in desk.verbs if verb.requestable), key=lambda verb: verb is not check)
