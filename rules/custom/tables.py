"""What `[sheet]` and `[check]` may hold. docs/custom.md says what each key does."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct, field

from rules import limits
from rules.book.entries import Signed
from rules.results import Outcome

T = TypeVar("T")

NAME_LENGTH = 60
MOST_GROUPS = MOST_ROWS = 30
# No line break, and no NUL, which a database refuses.
Label = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH, pattern=r"\A[^\x00-\x20][^\x00-\x1f]*\Z")]
Line = Annotated[str, Meta(max_length=limits.TAG_LENGTH, pattern=r"\A[^\x00-\x1f]*\Z")]
_FEW = Meta(max_length=MOST_ROWS)
_MANY = Meta(max_length=1000)


class _Table(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Options(_Table):
    also: Annotated[list[Label], _FEW] = []
    least: Signed | None = None
    most: Signed | None = None
    drawn: Literal["number", "dots", "boxes"] = field(default="number", name="as")
    adds: Line = ""
    cost: Signed | Line = ""
    start: Signed | Line = ""
    rest: Annotated[int, Meta(ge=0, le=limits.NUMBER)] = 0
    fills: Literal["", "round", "rising"] = ""


class Group(_Table):
    name: Line = ""
    fields: Annotated[list[Label], _MANY] = []
    help: Line = ""
    style: Literal["list", "tiles", "hidden"] = "list"
    rolled: bool = True
    fixed: bool = False
    points: Signed | None = None
    highest: Signed | None = None


class Sheet(_Table):
    name: Line = ""
    numbers: dict[Label, Signed] = {}
    derived: dict[Label, Signed | Line] = {}
    counters: dict[Label, Signed | Line] = {}
    texts: list[Label] = []
    health: Line = ""
    defense: Line = ""
    attacks: Line = ""
    initiative: Line = ""
    speed: Signed | Line = ""
    fields: dict[Label, Options] = {}
    groups: Annotated[list[Group], Meta(max_length=MOST_GROUPS)] = []
    # The game's words in the other language, by those that it is written with.
    en: Annotated[dict[Line, Line], _MANY] = {}
    es: Annotated[dict[Line, Line], _MANY] = {}


class Row(_Table):
    outcome: Outcome = field(name="is")
    when: Line = ""
    label: Line = ""


class Check(_Table):
    dice: Annotated[str, Meta(min_length=1, max_length=limits.TAG_LENGTH)]
    difficulty: Signed | None = None
    outcomes: Annotated[list[Row], _FEW] = []
    ways: Annotated[dict[Label, Annotated[str, Meta(min_length=1, max_length=limits.TAG_LENGTH)]], _FEW] = {}
    costs: dict[Label, Label] = {}
    steps: dict[Label, Signed] = {}
    opposed: Literal["outcome", "order", "total"] = "outcome"
    difficulties: Annotated[dict[Label, Signed], _FEW] = {}
    ladder: bool = False
    cover: Annotated[int, Meta(ge=0, le=limits.NUMBER)] = 2
