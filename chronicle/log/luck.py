"""Each player's faces against fair dice, from the rolls that one reader may see."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import sqrt

from django.utils.translation import gettext as _

from campaigns.access import Viewer
from characters.roster import Roster
from chronicle.log.counting import count_faces

# For each die that has a chart, the chi-squared that fair dice exceed one time in a hundred.
RARELY_EXCEEDED = {4: 11.345, 6: 15.086, 8: 18.475, 10: 21.666, 12: 24.725, 20: 36.191}
# The test means nothing until each face is expected this many times.
ENOUGH_A_FACE = 5

# The drawing's own units.
WIDTH, TOP, FLOOR = 300, 16, 116


@dataclass(frozen=True)
class Bar:
    face: int
    count: int
    x: int
    width: int
    y: int

    @property
    def height(self) -> int:
        return FLOOR - self.y

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


@dataclass(frozen=True)
class Tally:
    name: str
    # How often each face came up, from 1 on.
    counts: tuple[int, ...]

    @property
    def sides(self) -> int:
        return len(self.counts)

    @property
    def dice(self) -> int:
        return sum(self.counts)

    @property
    def expected(self) -> float:
        return self.dice / self.sides

    @property
    def mean(self) -> float:
        return sum(face * count for face, count in enumerate(self.counts, 1)) / self.dice

    @property
    def fair_mean(self) -> float:
        return (self.sides + 1) / 2

    @property
    def too_few(self) -> bool:
        return self.expected < ENOUGH_A_FACE

    @property
    def unusual(self) -> bool:
        spread = sum((count - self.expected) ** 2 for count in self.counts) / self.expected
        return not self.too_few and spread > RARELY_EXCEEDED[self.sides]

    @property
    def _leeway(self) -> float:
        """Two standard deviations of one face's count."""
        return 2 * sqrt(self.expected * (1 - 1 / self.sides))

    def _y(self, count: float) -> int:
        return FLOOR - round((FLOOR - TOP) * max(count, 0) / max(*self.counts, self.expected + self._leeway))

    @property
    def bars(self) -> list[Bar]:
        step = WIDTH / self.sides
        return [
            Bar(face, count, round(step * (face - 0.85)), round(step * 0.7), self._y(count))
            for face, count in enumerate(self.counts, 1)
        ]

    @property
    def fair(self) -> dict[str, int]:
        """The line of an even share, and the band that chance mostly stays in."""
        top, bottom = self._y(self.expected + self._leeway), self._y(self.expected - self._leeway)
        return {"line": self._y(self.expected), "top": top, "height": bottom - top}


def tallies(viewer: Viewer) -> dict[int, list[Tally]]:
    """Each player's tally, by the number of sides of the die.

    A player character's dice count for her player, whoever wrote the tag. Voided rolls count too.
    """
    roster = Roster.of(viewer)
    counted: dict[int, dict[int | None, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for (roller, by, sides, face), times in count_faces(viewer).items():
        person = roster.people.get(roller)
        member = by if person is None else None if person.npc else person.player_id
        if sides in RARELY_EXCEEDED:
            counted[sides][member][face] += times

    members = viewer.campaign.members.select_related("user").order_by("role", "pk")
    names = {member.pk: member.name for member in members} | {None: _("Characters with no player")}
    found = {}
    for sides, by_member in sorted(counted.items()):
        rows = [(name, by_member[pk]) for pk, name in names.items() if pk in by_member]
        if len(rows) > 1:
            rows.insert(0, (_("The whole table"), sum(by_member.values(), Counter())))
        found[sides] = [Tally(name, tuple(faces[face] for face in range(1, sides + 1))) for name, faces in rows]
    return found
