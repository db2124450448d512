"""Between a fight's rows and the engine's Fight."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import F

from campaigns.ledger.batch import Batch
from campaigns.ledger.models import Event
from characters.roster import Person, Roster
from core import reads
from posts.models import Declaration, Fight, Fighter, GameClock, Scene
from posts.wording.dates import LAST_MINUTE
from rules import world as engine
from rules.world import Author


def load_fight(roster: Roster, rows: Mapping[str, Fighter]) -> engine.Fight | None:
    """None with no fight, and for a player who knows none of its fighters."""
    if not rows or (roster.viewer.member and not any(_is_noticed(roster, row) for row in rows.values())):
        return None
    fight = next(iter(rows.values())).fight
    fighters = (
        engine.Fighter(key, row.initiative, row.tiebreak, row.acted, row.surprised, _seen_by(row))
        for key, row in rows.items()
    )
    waiting = fight.declarations.select_related("event").defer("event__card") if fight.declared else ()
    declarations = tuple(_declaration(roster.by_pk[row.character_id].key, row) for row in waiting)
    return engine.Fight(tuple(fighters), fight.round, fight.declared, declarations)


def round_of(roster: Roster, scene: Scene) -> int:
    """The round of the scene's fight, or 0 if there is none that this reader may know of."""
    sql = f"""
        SELECT {reads.columns(Fighter)}, round
        FROM posts_fighter JOIN posts_fight ON posts_fight.id = fight_id WHERE scene_id = %s
    """
    rows: Any = Fighter.objects.raw(sql, [scene.pk])
    return next((row.round for row in rows if row.character_id in roster.by_pk and _is_noticed(roster, row)), 0)


def notices(roster: Roster, key: str, seen_by: Sequence[str] | None) -> bool:
    """Whether this reader knows that he is in the fight."""
    return roster.knows(key) and (seen_by is None or roster.reads_all or any(map(roster.plays, [key, *seen_by])))


def _is_noticed(roster: Roster, row: Fighter) -> bool:
    return notices(roster, roster.by_pk[row.character_id].key, _seen_by(row))


def _seen_by(row: Fighter) -> tuple[str, ...] | None:
    return tuple(row.seen_by.split()) if row.hidden else None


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
    return engine.Declaration(actor, row.tag, author, row.event.key, row.in_secret, row.adjusted, timing=row.timing)


def _authority(author: Author) -> dict[str, Any]:
    return {"gm": author.gm, "knows": sorted(author.knows), "reads": sorted(author.reads)}


class FightRows:
    """A scene's fight, read once for all the events that change it."""

    def __init__(self, batch: Batch, roster: Roster, scene: Scene) -> None:
        self.batch, self.roster, self.scene = batch, roster, scene
        self.fight = Fight.objects.filter(scene=scene).first()
        self.fighters = {row.character_id: row for row in self.fight.fighters.all()} if self.fight else {}
        # By the key of the event that made each.
        self.declarations: dict[str, Declaration] = {}
        if self.fight and self.fight.declared:
            waiting = self.fight.declarations.annotate(event_key=F("event__key"))
            self.declarations = {row.event_key: row for row in waiting}

    def store(self, event: Event, before: engine.Fight | None, after: engine.Fight | None) -> None:
        """Save the difference, inside its event."""
        fight = self.fight = self.fight or Fight(scene=self.scene, opened_by=event)
        if after:
            if fight.round != after.round:
                fight.opened_by = event
            fight.round, fight.declared = after.round, after.declared
            # Not batched: a round's summary asks the database where the round began.
            fight.save()
        had, has = (state.fighters if state else () for state in (before, after))
        gone = self._store_fighters(fight, had, has)
        if fight.declared:
            was, now = (state.declarations if state else () for state in (before, after))
            self._store_declarations(fight, event, was, now)
        for pk in gone:
            self.batch.delete(self.fighters.pop(pk))
        if not after:
            fight.delete()
            self.fight, self.declarations = None, {}

    def _store_fighters(
        self, fight: Fight, before: Sequence[engine.Fighter], after: Sequence[engine.Fighter]
    ) -> list[int]:
        """Returns the ids of the characters who have left."""
        ids, new = [self.roster.people[one.id].pk for one in after], []
        for position, (pk, fighter) in enumerate(zip(ids, after, strict=True)):
            if position < len(before) and fighter is before[position]:
                continue
            row = self.fighters[pk] = self.fighters.get(pk) or Fighter(fight=fight, character_id=pk)
            row.position, row.initiative, row.tiebreak = position, fighter.initiative, fighter.tiebreak
            row.acted, row.surprised = fighter.acted, fighter.surprised
            row.hidden, row.seen_by = fighter.seen_by is not None, " ".join(fighter.seen_by or ())
            if row.pk:
                self.batch.save(row)
            else:
                new.append(row)
        self.batch.create(new)
        return sorted(self.fighters.keys() - ids)

    def _store_declarations(
        self, fight: Fight, event: Event, before: Sequence[engine.Declaration], after: Sequence[engine.Declaration]
    ) -> None:
        was, now = ({one.event: one for one in states} for states in (before, after))
        last: dict[int, int] = {}
        for key, state in now.items():
            pk = self.roster.people[state.actor].pk
            row = self.declarations[key] = self.declarations.get(key) or Declaration(
                fight=fight, character_id=pk, position=last.get(pk, -1) + 1, event=event, in_secret=state.in_secret
            )
            last[pk] = row.position
            if state is was.get(key):
                continue
            row.timing = state.timing
            row.tag, row.authority, row.adjusted = state.tag, _authority(state.author), state.adjusted
            if row.pk:
                self.batch.save(row)
            else:
                self.batch.create([row])
        for key in was:
            if key not in now:
                self.batch.delete(self.declarations.pop(key))


def advance_clock(scene: Scene, minutes: int) -> None:
    if clock := GameClock.objects.filter(scene=scene).first():
        clock.minutes = min(clock.minutes + minutes, LAST_MINUTE)
        clock.save()
