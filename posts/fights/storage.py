"""Between a fight's rows and the engine's Fight."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.ledger.models import Event
from characters.roster import Person, Roster
from posts.models import Declaration, Fight, Fighter, GameClock, Scene
from posts.wording.dates import LAST_MINUTE
from rules import world as engine
from rules.tags.names import Author


def load_fight(roster: Roster, rows: Mapping[str, Fighter]) -> engine.Fight | None:
    """A fight always has a fighter. One among strangers alone does not exist for a player."""
    if not rows or (roster.viewer.member and not any(map(roster.knows, rows))):
        return None
    fight = next(iter(rows.values())).fight
    fighters = (
        engine.Fighter(key, row.initiative, row.tiebreak, row.acted, row.surprised) for key, row in rows.items()
    )
    waiting = fight.declarations.select_related("event").defer("event__card") if fight.declared else ()
    declarations = tuple(_declaration(roster.by_pk[row.character_id].key, row) for row in waiting)
    return engine.Fight(tuple(fighters), fight.round, fight.declared, declarations)


def round_of(roster: Roster, scene: Scene) -> int:
    """As `load_fight` gives it; 0 with no fight."""
    rows = Fighter.objects.filter(fight__scene=scene).order_by().values_list("character", "fight__round")
    return next((round for pk, round in rows if pk in roster.by_pk and roster.knows(roster.by_pk[pk].key)), 0)


def strangers(roster: Roster, cast: Sequence[str]) -> frozenset[str]:
    players = {key for key in cast if not roster.people[key].npc}

    def known_to_all(person: Person) -> bool:
        if not person.npc or person.known or person.player_id:
            return True
        met = roster.audiences.get(person.known_to_id) if person.known_to_id else None
        return met is not None and players <= met.characters

    return frozenset(key for key in cast if not known_to_all(roster.people[key]))


def _declaration(actor: str, row: Declaration) -> engine.Declaration:
    may = row.authority
    author = Author(may["gm"], frozenset({actor}), dict.fromkeys(may["knows"], ""), frozenset(may["reads"]))
    return engine.Declaration(actor, row.tag, author, row.event.key, row.in_secret, row.adjusted)


def _authority(author: Author) -> dict[str, Any]:
    return {"gm": author.gm, "knows": sorted(author.knows), "reads": sorted(author.reads)}


def store_fight(
    roster: Roster, scene: Scene, event: Event, before: engine.Fight | None, after: engine.Fight | None
) -> None:
    """It reads only the rows that may have changed, since a declared round calls it once for each fighter."""
    fight = Fight.objects.filter(scene=scene).first() or Fight(scene=scene, opened_by=event)
    if after:
        if fight.round != after.round:
            fight.opened_by = event
        fight.round, fight.declared = after.round, after.declared
        fight.save()
    had, has = (state.fighters if state else () for state in (before, after))
    gone = _store_fighters(roster, fight, had, has)
    if fight.declared:
        was, now = (state.declarations if state else () for state in (before, after))
        _store_declarations(roster, fight, event, was, now)
    for row in gone:
        row.delete()
    if not after:
        fight.delete()


def _store_fighters(
    roster: Roster, fight: Fight, before: Sequence[engine.Fighter], after: Sequence[engine.Fighter]
) -> list[Fighter]:
    """Returns the rows of those who have left."""
    places, found = dict(enumerate(after)), fight.fighters.all()
    if [one.id for one in before] == [one.id for one in after]:
        places = {place: one for place, one in places.items() if one != before[place]}
        found = found.filter(character__in=[roster.people[one.id].pk for one in places.values()])
    rows = {row.character_id: row for row in found}
    for position, fighter in places.items():
        pk = roster.people[fighter.id].pk
        row = rows.pop(pk, None) or Fighter(fight=fight, character_id=pk)
        row.position, row.initiative, row.tiebreak = position, fighter.initiative, fighter.tiebreak
        row.acted, row.surprised = fighter.acted, fighter.surprised
        row.save()
    return list(rows.values())


def _store_declarations(
    roster: Roster,
    fight: Fight,
    event: Event,
    before: Sequence[engine.Declaration],
    after: Sequence[engine.Declaration],
) -> None:
    was, now = ({one.event: one for one in states} for states in (before, after))
    actors = {one.actor for key, one in (was | now).items() if was.get(key) != now.get(key)}
    found = fight.declarations.filter(character__in=[roster.people[key].pk for key in actors])
    rows = {row.event.key: row for row in found.select_related("event").defer("event__card")}
    last: dict[int, int] = {}
    for state in (one for one in after if one.actor in actors):
        pk = roster.people[state.actor].pk
        row = rows.pop(state.event, None) or Declaration(
            fight=fight, character_id=pk, position=last.get(pk, -1) + 1, event=event, in_secret=state.in_secret
        )
        last[pk] = row.position
        row.tag, row.authority, row.adjusted = state.tag, _authority(state.author), state.adjusted
        row.save()
    for row in rows.values():
        row.delete()


def advance_clock(scene: Scene, minutes: int) -> None:
    if clock := GameClock.objects.filter(scene=scene).first():
        clock.minutes = min(clock.minutes + minutes, LAST_MINUTE)
        clock.save()
