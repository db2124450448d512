"""Between a fight's rows and the engine's Fight."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from campaigns.ledger.models import Event
from campaigns.prepared import prepared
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


@prepared
def fighters_in(scene: int) -> QuerySet[Fighter, Any]:
    return Fighter.objects.filter(fight__scene=scene).order_by().values_list("character", "fight__round")


def round_of(roster: Roster, scene: Scene) -> int:
    """As `load_fight` gives it; 0 with no fight."""
    rows = fighters_in(scene.pk)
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


def store_fight(roster: Roster, scene: Scene, event: Event, state: engine.Fight | None) -> None:
    fight = Fight.objects.filter(scene=scene).first() or Fight(scene=scene, opened_by=event)
    rows = {row.character_id: row for row in fight.fighters.all()} if fight.pk else {}
    if state:
        if fight.round != state.round:
            fight.opened_by = event
        fight.round, fight.declared = state.round, state.declared
        fight.save()
    for position, fighter in enumerate(state.fighters if state else ()):
        pk = roster.people[fighter.id].pk
        row = rows.pop(pk, None) or Fighter(fight=fight, character_id=pk)
        row.position, row.initiative, row.tiebreak = position, fighter.initiative, fighter.tiebreak
        row.acted, row.surprised = fighter.acted, fighter.surprised
        row.save()
    if fight.declared:
        _store_declarations(roster, fight, event, state.declarations if state else ())
    for row in rows.values():
        row.delete()
    if not state:
        fight.delete()


def _store_declarations(roster: Roster, fight: Fight, event: Event, states: Sequence[engine.Declaration]) -> None:
    rows = {row.event.key: row for row in fight.declarations.select_related("event").defer("event__card")}
    last: dict[int, int] = {}
    for state in states:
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
