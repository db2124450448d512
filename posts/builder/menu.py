"""The verbs that someone may use now, and why not the others."""

from dataclasses import dataclass

from posts.builder import titles
from posts.builder.desk import Desk
from posts.builder.rolls import RollForm
from rules.tags.verbs import Verb

# Of the verbs that every system shares, those that get a button of their own while they can work.
PLAYER_FIRST = ("initiative", "attack", "plain")
GM_FIRST = ("round", "attack", "damage", "plain")


@dataclass(frozen=True)
class Entry:
    key: str
    title: str
    help: str
    gm_only: bool
    # Why it cannot work now.
    reason: str = ""


def usual_verb(desk: Desk, actor: str | None) -> Verb:
    """Where the builder opens: a character makes a check, and the narrator asks for one."""
    fallback = desk.verb("request") or desk.verb("plain")
    return desk.names.world.system.check if actor or not fallback else fallback


def entry(desk: Desk, verb: Verb, actor: str) -> Entry | None:
    """None if the sheet has nothing to do it with."""
    form = RollForm(desk, verb, {"as": [actor]})
    fields = form.fields()
    if any(field.required and not field.options and not field.is_typed for field in fields):
        return None
    reason = form.fitter.completed(fields)[1]
    return named(desk, verb, desk.wording.refusal(reason) if reason else "")


def named(desk: Desk, verb: Verb, reason: str = "") -> Entry:
    wording = desk.wording
    return Entry(verb.key, titles.verb_title(verb, wording), titles.verb_help(verb, wording), verb.gm_only, reason)


def every_verb(desk: Desk, actor: str) -> list[Entry]:
    return [found for verb in desk.buildable if (found := entry(desk, verb, actor))]


def tabs(desk: Desk, actor: str, current: Verb | None) -> list[Entry]:
    world, gm = desk.names.world, desk.names.author.gm
    keys = [key for key in (GM_FIRST if gm else PLAYER_FIRST) if key != "round" or world.fight]
    tests = [verb for verb in desk.verbs if verb.gm_only and verb.requestable and not world.fight]
    verbs = [desk.verb("request"), world.system.check, *map(desk.verb, keys), *tests, current]
    found = []
    for verb in dict.fromkeys(filter(None, verbs)):
        if verb.key != "initiative" or verb is current or ((tried := entry(desk, verb, actor)) and not tried.reason):
            found.append(named(desk, verb))
    return found


def askable(desk: Desk) -> list[Verb]:
    check = desk.names.world.system.check
    return sorted((verb for verb in desk.verbs if verb.requestable), key=lambda verb: verb is not check)
