from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.ledger.models import Event
from campaigns.ledger.tracked import Tracked
from campaigns.models import Campaign
from characters.models import Character
from posts.models.scenes import Scene
from rules import limits
from rules.grid import METRE, Grid, Square

# A map is looked at closely, so its picture is kept larger than a post's.
MAP_PICTURE_SIDE = 2560
# The side of a square: from 10 cm to 100 km.
SMALLEST_SQUARE, LARGEST_SQUARE = 10, 10_000_000
# A picture's place on the grid is given in thousandths of a square.
THOUSANDTHS = 1000
# All of a layout that the editor draws.
LAYOUT_COLUMNS = ("columns", "rows", "centimetres", "ground", "fog", "left", "top", "width", "height")


def _between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def is_lineup(tokens: Any) -> bool:
    """Whether JSON from outside has the shape of `Map.lineup` and of `Snapshot.tokens`."""
    kinds = {"square": str, "hidden": bool, "last_seen": str, "path": str, "down": bool, "seen_by": list}
    kinds["look"], of_a_look = dict, {"notes": list, "conditions": list, "hurt": bool, "down": bool}

    def fits(entry: Any) -> bool:
        typed = isinstance(entry, dict) and all(type(value) is kinds.get(name) for name, value in entry.items())
        return (
            typed
            and bool(Square.named(entry.get("square", "")))
            and ("look" not in entry or {name: type(one) for name, one in entry["look"].items()} == of_a_look)
            and all(type(key) is str for key in entry.get("seen_by", ()))
        )

    return isinstance(tokens, dict) and all(map(fits, tokens.values()))


class Map(models.Model):
    """One of the GM's maps. Its latest layout is what the next scene to use it starts from."""

    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="maps", db_index=False)
    name = models.CharField(_("name"), max_length=100)
    picture = models.FileField(upload_to="maps", blank=True)
    # Who is to stand where when it is next laid out: by character key, {"square": "C4", "hidden": false}.
    lineup = models.JSONField(default=dict)
    # Deleted from the GM's list, but kept for the posts that show it.
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_map_per_key")]

    def __str__(self) -> str:
        return self.name


class Layout(models.Model):
    """One version of a map's grid, walls and fog. It never changes: an edit makes another."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="layouts")
    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    columns = models.IntegerField(validators=_between(1, limits.MAP_SIDE))
    rows = models.IntegerField(validators=_between(1, limits.MAP_SIDE))
    centimetres = models.IntegerField(default=METRE, validators=_between(SMALLEST_SQUARE, LARGEST_SQUARE))
    # One character for each square, row after row, as in rules/grid.py.
    ground = models.TextField(validators=[RegexValidator(r"\A[.#o]+\Z")])
    fog = models.TextField(validators=[RegexValidator(r"\A[.?]+\Z")])
    # How much of the picture lies before the first square, so that the grid can fit one printed on it; then its size.
    left = models.IntegerField(default=0, validators=_between(-THOUSANDTHS, THOUSANDTHS))
    top = models.IntegerField(default=0, validators=_between(-THOUSANDTHS, THOUSANDTHS))
    width = models.IntegerField(default=THOUSANDTHS, validators=_between(1, (limits.MAP_SIDE + 1) * THOUSANDTHS))
    height = models.IntegerField(default=THOUSANDTHS, validators=_between(1, (limits.MAP_SIDE + 1) * THOUSANDTHS))

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.columns} × {self.rows}"

    @property
    def grid(self) -> Grid:
        return Grid(self.columns, self.ground, self.centimetres)

    @property
    def geometry(self) -> tuple[int, ...]:
        """Two layouts in which this is equal have the same squares."""
        return self.columns, self.rows, self.left, self.top, self.width, self.height

    @property
    def is_whole(self) -> bool:
        return len(self.ground) == len(self.fog) == self.columns * self.rows


class SceneMap(Tracked):
    """The map that a scene is being played on."""

    scene = models.OneToOneField(Scene, models.CASCADE, related_name="map")
    layout = models.ForeignKey(Layout, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return f"The map of {self.scene}"


class Token(Tracked):
    together = (frozenset({"column", "row", "hidden", "last_seen"}), frozenset({"walked", "hurried"}))

    scene_map = models.ForeignKey(SceneMap, models.CASCADE, related_name="tokens", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    column = models.PositiveSmallIntegerField()
    row = models.PositiveSmallIntegerField()
    hidden = models.BooleanField(default=False)
    # The name of the square where the players go on seeing a hidden token, if there is one.
    last_seen = models.CharField(max_length=5, blank=True)
    walked = models.PositiveIntegerField(default=0)
    hurried = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["scene_map", "character"], name="one_token_per_character")]

    def __str__(self) -> str:
        return f"{self.character} on {self.square}"

    @property
    def square(self) -> Square:
        return Square(self.column, self.row)


class Snapshot(models.Model):
    """The map as an event left it, secrets included. Each reader is shown their own part."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="snapshots")
    layout = models.ForeignKey(Layout, models.RESTRICT, related_name="+")
    # By character key: "square", and where they apply "path", "down", "seen_by" (the only characters who saw it),
    # "last_seen" (where the others saw it) and "look" (how it looked then).
    tokens = models.JSONField()
    # The round that the event began, or 0.
    round = models.PositiveIntegerField(default=0)
    ends_round = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"The map at event {self.event_id}"


@receiver(post_delete, sender=Map)
def _delete_file(instance: Map, **kwargs: Any) -> None:
    transaction.on_commit(lambda: instance.picture.delete(save=False))
