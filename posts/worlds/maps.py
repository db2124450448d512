"""Between a scene's map and the engine's Board."""

from collections.abc import Collection
from typing import Any

from campaigns.audiences import GM_ALONE
from campaigns.ledger.batch import Batch
from campaigns.ledger.models import Event
from characters.models import Character
from characters.roster import Person, Roster
from posts.models import Layout, Scene, SceneMap, Snapshot, Token
from posts.worlds.looks import Look, out_of_view, stored_looks
from rules import board as engine
from rules.grid import Square
from rules.world import World


def scene_map(scene: Scene) -> SceneMap | None:
    """It costs no query in a scene that has never had one."""
    return SceneMap.objects.select_related("layout").filter(scene=scene).first() if scene.has_had_map else None


def has_map(scene: Scene) -> bool:
    return scene.has_had_map and SceneMap.objects.filter(scene=scene).exists()


def load_board(roster: Roster, scene: Scene, cast: Collection[str]) -> engine.Board | None:
    if not (laid := scene_map(scene)):
        return None
    rows = laid.tokens.values_list("character", "column", "row", "hidden", "last_seen", "walked", "hurried")
    tokens = {
        roster.by_pk[pk].key: engine.Token(Square(column, row), hidden, Square.named(last_seen), walked, hurried)
        for pk, column, row, hidden, last_seen, walked, hurried in rows
    }
    grid = laid.layout.grid
    # A token may be left over from someone who is out of the cast, or lie beyond a grid that a void has made smaller.
    present = {key: token for key, token in tokens.items() if key in cast and token.square in grid}
    unmet = frozenset(key for key in present if not _is_met(roster, roster.people[key]))
    return engine.Board(grid, laid.layout.fog, present, unmet)


def _is_met(roster: Roster, person: Person) -> bool:
    """By any player."""
    met = roster.audiences.get(person.known_to_id or 0, GM_ALONE)
    return bool(not person.npc or person.known or person.player_id or met.characters)


class MapRows:
    """A scene's tokens, each read once for all the events that change it."""

    def __init__(self, batch: Batch, roster: Roster, scene: Scene) -> None:
        self.batch, self.roster, self.scene = batch, roster, scene
        self.laid = SceneMap.objects.get(scene=scene)
        self.tokens: dict[int, Token | None] = {}

    def store(self, before: engine.Board, after: engine.Board) -> None:
        """Save the difference, inside its event."""
        keys = [key for key in {**before.tokens, **after.tokens} if before.tokens.get(key) != after.tokens.get(key)]
        changed = {self.roster.people[key].pk: after.tokens.get(key) for key in keys}
        if unread := changed.keys() - self.tokens.keys():
            found = self.laid.tokens.filter(character__in=unread)
            self.tokens |= dict.fromkeys(unread) | {row.character_id: row for row in found}
        new = []
        for pk, token in changed.items():
            row = self.tokens[pk] or Token(scene_map=self.laid, character_id=pk)
            self.tokens[pk] = row if token else None
            if not token:
                self.batch.delete(row)
                continue
            (row.column, row.row), row.hidden = token.square, token.hidden
            row.last_seen, row.walked, row.hurried = str(token.last_seen or ""), token.walked, token.hurried
            if row.pk:
                self.batch.save(row)
            else:
                new.append(row)
        self.batch.create(new)

    def take_snapshot(self, event: Event, before: World[Any], after: World[Any]) -> None:
        """Call it once the event has introduced whomever it names."""
        assert before.board
        assert after.board
        # The roster was read before this recording's events.
        unmet = Character.objects.filter(campaign=event.campaign_id, key__in=after.strangers, known=False)
        strangers = {one.key: one.known_to for one in unmet.select_related("known_to")}
        tokens: dict[str, dict[str, Any]] = {}
        for key, token in after.board.tokens.items():
            entry = tokens[key] = {"square": str(token.square)}
            was = before.board.tokens.get(key)
            if len(token.trail) > 1 and was and was.trail is not token.trail:
                entry["path"] = " ".join(map(str, token.trail))
            if not after.system.can_act(after[key]):
                entry["down"] = True
            if token.hidden:
                entry["seen_by"] = [key]
                if token.last_seen and key not in strangers:
                    entry["last_seen"] = str(token.last_seen)
            elif key in strangers:
                entry["seen_by"] = sorted((met.readers if (met := strangers[key]) else GM_ALONE).characters)
        looks = stored_looks(self.scene) if (unseen := out_of_view(after)) else {}
        for key in unseen:
            last_seen_in = before if key in before.characters else after
            tokens[key]["look"] = looks.get(key) or Look.of(self.roster, last_seen_in, key).dump()
        was_round, round = (world.fight.round if world.fight else 0 for world in (before, after))
        Snapshot.objects.create(
            event=event,
            scene=self.scene,
            layout_id=self.laid.layout_id,
            tokens=tokens,
            round=round if round != was_round else 0,
            ends_round=bool(was_round) and round != was_round,
        )


def last_layout(scene: Scene, map_id: int) -> Layout | None:
    """That map as the scene has it now, or as it last had it."""
    if (laid := scene_map(scene)) and laid.layout.map_id == map_id:
        return laid.layout
    last = scene.snapshots.filter(layout__map=map_id, event__undone=False).select_related("layout").last()
    return last.layout if last else None
