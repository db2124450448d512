"""A scene's map as one reader has it open: who is where and how far, and what a tapped square offers."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from characters.belongings.access import as_seen_by
from posts import access
from posts.builder.context import BuilderContext
from posts.maps.access import layout_or_404
from posts.maps.options import Option, Planner
from posts.maps.pieces import Piece, pieces_now
from posts.maps.terrain import Terrain
from posts.models import Scene
from posts.worlds.looks import last_looks
from rules import limits, reach
from rules.board import metres
from rules.grid import COVER, METRE, WALL, Grid, Square, half_steps
from rules.tags.places import square_in

# Of those who share a square, only so many are given options: each takes several dry runs.
MOST_TARGETS = 4
USUAL_RADIUS = 2


@dataclass(frozen=True)
class Row:
    piece: Piece
    portrait: str | None
    # From the actor: "12 m", and what is in the way.
    bearing: list[str]
    # The reader may act as this character.
    playable: bool
    options: list[Option]


class Panel:
    def __init__(
        self, viewer: Viewer, scene: Scene, *, voice: str, draft: str, actor: str, at: str, radius: int = USUAL_RADIUS
    ) -> None:
        self.viewer, self.scene, self.typed, self.radius = viewer, scene, at, radius
        self.terrain = Terrain.of(layout_or_404(scene), sees_under_fog=viewer.reads_all)
        context = BuilderContext.of(viewer, scene, voice)
        known = as_seen_by(context.names.world, context.wording.roster)
        known = known if viewer.reads_all else reach.without_unseen(known, context.names.author)
        self.context = replace(context, names=replace(context.names, world=known))
        self.world, self.roster = self.context.names.world, self.context.wording.roster
        looks = last_looks(self.roster, scene, context.names.world)
        # Today's wounds are no part of a scene that is over.
        self.pieces = pieces_now(self.context.wording, self.world, self.terrain, looks, with_wounds=not scene.closed)
        self.can_post = access.can_post(viewer, scene)
        self.playable = [one.key for one in self.pieces if self.context.names.author.controls(one.key)]
        self.actor = self._actor(actor)
        self.planner = Planner(self.context, self.actor.key, draft, radius) if self.actor and self.can_post else None
        square = square_in(at)
        self.square = square if square and self.terrain.shows(square) else None

    def _actor(self, wanted: str) -> Piece | None:
        """A player always has one of their own characters in hand. The GM picks one."""
        usual = [] if self.viewer.is_gm else [self.context.names.actor_id, *self.playable]
        key = next((key for key in (wanted, *usual) if key in self.playable), None)
        return next((piece for piece in self.pieces if piece.key == key), None)

    @cached_property
    def grid(self) -> Grid:
        board = reach.board_of(self.world)
        return board.grid if self.viewer.reads_all else board.uncovered

    @property
    def scale(self) -> str:
        return self._metres(self.grid.centimetres)

    def _metres(self, centimetres: int) -> str:
        return metres(centimetres).of(self.context.language)

    @cached_property
    def standpoint(self) -> Square | None:
        """Where the actor will be on acting, which is where distances are measured from."""
        if not self.actor:
            return None
        walked = self.planner and reach.square_of(self.planner.acting_from, self.actor.key)
        return walked if walked and self.terrain.shows(walked) else self.actor.square

    def _bearing(self, square: Square) -> list[str]:
        if not (start := self.standpoint):
            return []
        distance = self._metres(self.grid.distance(start, square))
        if not self.grid.sees(start, square):
            return [distance, _("no line of sight")]
        return [distance, *[_("in cover")] * self.grid.has_cover(square, against=start)]

    def _row(self, piece: Piece, *, options: bool = False) -> Row:
        other = piece is not self.actor
        return Row(
            piece,
            self.roster.portrait_url(piece.key),
            self._bearing(piece.square) if other else [],
            other and piece.key in self.playable,
            self.planner.for_target(piece.key) if self.planner and options and other else [],
        )

    @cached_property
    def own_row(self) -> Row | None:
        return self._row(self.actor) if self.actor else None

    @cached_property
    def everyone(self) -> list[Row]:
        """The nearest first."""
        start = self.standpoint
        pieces = sorted(self.pieces, key=lambda one: self.grid.distance(start, one.square)) if start else self.pieces
        return [self._row(piece) for piece in pieces]

    @property
    def unplaced(self) -> list[str]:
        """For the GM, the names of those in the scene who have no token, such as creatures just brought in."""
        tokens = reach.board_of(self.world).tokens
        living = self.world.living if self.viewer.is_gm and self.can_post else ()
        return [self.roster.people[one.id].name for one in living if one.id not in tokens]

    @cached_property
    def targets(self) -> list[Row]:
        here = [piece for piece in self.pieces if piece.square == self.square and piece is not self.actor]
        return [self._row(piece, options=place < MOST_TARGETS) for place, piece in enumerate(here)]

    @cached_property
    def square_options(self) -> list[Option]:
        if not (self.planner and self.actor and self.square) or self.targets:
            return []
        if self.square == self.actor.square and not self.planned_path:
            return []
        return self.planner.for_square(self.square)

    @property
    def square_facts(self) -> list[str]:
        assert self.square
        kind = {WALL: _("wall"), COVER: _("gives cover")}.get(self.grid[self.square])
        covered = _("under the fog") if reach.board_of(self.world).is_covered(self.square) else None
        distance = self._metres(self.grid.distance(self.actor.square, self.square)) if self.actor else None
        return list(filter(None, (distance, kind, covered)))

    @cached_property
    def allowance(self) -> tuple[int, int] | None:
        """The half squares that the actor may still walk, and run. None with no limit."""
        if not (self.planner and self.actor and reach.square_of(self.planner.moving_from, self.actor.key)):
            return None
        world, id = self.planner.moving_from, self.actor.key
        if (walk := reach.halves_left(world, id)) is None:
            return None
        return walk, (reach.halves_left(world, id, hurried=True) or 0) if self.planner.may_run else walk

    @property
    def movement(self) -> str:
        if not (self.allowance and self.planner and self.actor):
            return ""
        spans = (reach.span_of(self.planner.moving_from, self.actor.key, halves) for halves in self.allowance)
        walk, run = map(self._metres, spans)
        if walk != run:
            return _("%(walk)s on foot, %(run)s running") % {"walk": walk, "run": run}
        return _("%(walk)s on foot") % {"walk": walk} if self.allowance[0] > 1 else _("no movement left")

    @cached_property
    def planned_path(self) -> list[Square]:
        """From the actor's token to where the draft leaves it."""
        if not (self.planner and self.actor):
            return []
        token = reach.board_of(self.planner.outcome).tokens.get(self.actor.key)
        if not token or token.square == self.actor.square:
            return []
        first = self.standpoint if self.standpoint in token.trail[:1] else None
        lead = self.grid.way(self.actor.square, first) if first else None
        return [*(lead or [self.actor.square]), *(token.trail or [token.square])]

    @property
    def can_attack(self) -> bool:
        return bool(self.context.verb("attack"))

    @property
    def drafted(self) -> list[str]:
        return [text for text, _command in self.planner.drafted] if self.planner else []

    def _shading(self) -> dict[str, list[Square]]:
        if not (self.allowance and self.planner and self.actor):
            return {"walk": [], "run": []}
        start = reach.square_of(self.planner.moving_from, self.actor.key)
        assert start
        costs = self.grid.walks(start, self.allowance[1])
        return {
            "walk": [square for square, cost in costs.items() if cost <= self.allowance[0]],
            "run": [square for square, cost in costs.items() if cost > self.allowance[0]],
        }

    @property
    def _options(self) -> list[Option]:
        return [*(option for row in self.targets for option in row.options), *self.square_options]

    @property
    def has_area(self) -> bool:
        """Whether a power could take the area around the square, if only with another radius."""
        return bool(self.planner and self.square and self.planner.area_entries)

    def _area(self) -> list[Square]:
        if not self.square or all(option.caught is None for option in self._options):
            return []
        centre, halves = self.square, self.grid.halves_within(self.radius * METRE)
        around = range(-min(halves // 2, limits.MAP_SIDE), min(halves // 2, limits.MAP_SIDE) + 1)
        squares = (Square(centre.column + right, centre.row + down) for down in around for right in around)
        return [square for square in squares if half_steps(centre, square) <= halves and self.terrain.shows(square)]

    def for_the_script(self, known_terrain: str) -> dict[str, Any]:
        """The terrain is left out if the page has it already."""
        first = next((option for option in self._options if not option.refusal), None)
        aim = (first.path[-1] if first and first.path else self.standpoint) if self.targets else None
        return {
            "terrain": None if known_terrain == self.terrain.stamp else self._terrain(),
            "tokens": [self._token(piece) for piece in self.pieces],
            "actor": self.actor.key if self.actor else "",
            "playable": self.playable,
            "square": self.square,
            "path": first.path if first else [],
            "aim": aim,
            "area": self._area(),
            "radius": self.radius,
            "planned": self.planned_path,
            **self._shading(),
        }

    def _terrain(self) -> dict[str, Any]:
        terrain, place = self.terrain, [self.viewer.campaign.key, self.scene.key, self.terrain.stamp]
        picture = reverse("posts:map_backdrop", args=place) if terrain.layout.map.picture and terrain.ground else ""
        return {
            "stamp": terrain.stamp,
            "picture": picture,
            "ground": terrain.ground,
            "fog": terrain.fog,
        } | terrain.window._asdict()

    def _token(self, piece: Piece) -> dict[str, Any]:
        shown = ("key", "name", "initials", "square", "side", "hidden", "down", "hurt", "marked")
        return {name: getattr(piece, name) for name in shown} | {"portrait": self.roster.portrait_url(piece.key)}
