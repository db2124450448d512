"""What a tag did, as data. A card is drawn from this alone.

The ledger stores these classes by their names and their fields' names, so neither may change.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from rules.refusals import Refusal
from rules.words import Name

# The owner of a part that only the GM may read, such as a secret difficulty.
GM = "gm"
# Two values of Result.verb: an action that waits for the round's end, and a side note on one or on the order of play.
DECLARATION, ASIDE = "declaration", "aside"
# Keys of Roll.inputs. A hazard is rolled before the roll that it threatens. If its successes come off that one's pool,
# that one is `LOWERED_BY` the hazard's number of dice.
HAZARD, LOWERED_BY = "hazard", "lowered_by"


class Outcome(StrEnum):
    BOTCH = "botch"
    FAILURE = "failure"
    PARTIAL = "partial"  # a success at a cost
    SUCCESS = "success"
    EXCEPTIONAL = "exceptional"

    @property
    def passed(self) -> bool:
        return self in (Outcome.PARTIAL, Outcome.SUCCESS, Outcome.EXCEPTIONAL)


@dataclass(frozen=True)
class Ref:
    """A character, to be named as each reader knows it."""

    id: str


@dataclass(frozen=True)
class Veiled:
    """A name that only the GM and the players of the characters in `among` read. The rest read `instead`."""

    name: Name
    among: tuple[str, ...]
    instead: Name


class Sight(StrEnum):
    """Which of a card's readers read a note."""

    ALL = "all"
    SCORES = "scores"  # those who may see the scores of the character that it is about
    NO_SCORES = "no-scores"  # the others: the same news, in words
    GM = "gm"


@dataclass(frozen=True)
class Note:
    """One phrase of a card. Parameters are numbers, text, Words, Refs, or tuples of them."""

    code: str
    params: Mapping[str, Any] = field(default_factory=dict)
    # Worded as %(who)s. The note does not exist for readers to whom this character is unknown.
    about: str | None = None
    sight: Sight = Sight.ALL
    # If given, it exists only for the GM and the players of these characters.
    among: tuple[str, ...] | None = None
    # Its figures come from the sheets of these characters, so it is only for readers who see all their scores.
    sources: tuple[str, ...] = ()


def note(code: str, about: str | None = None, /, sight: Sight = Sight.ALL, **params: Any) -> Note:
    return Note(code, params, about, sight)


@dataclass(frozen=True)
class Part:
    """One term of a sum: `Fuerza 3`, `Defensa -3`, or a bare modifier."""

    name: Name | None
    value: int
    # The character whose score this is, or GM. Whoever may not see it gets the name alone.
    owner: str | None = None
    # The name is from the sheet too (a power, a specialty), so it is hidden with the value.
    private: bool = False
    # Read from the dice, so a preview shows only its name.
    from_dice: bool = False
    # It is subtracted, so it keeps its minus even at 0: a plus would give a hidden 0 away.
    against: bool = False
    # If given, it exists only for the GM and the players of these characters.
    among: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Die:
    face: int
    sides: int = 10
    counts: bool = False  # a success, or a die that was read
    extra: bool = False  # drawn again, exploded or rerolled
    dropped: bool = False
    fudge: bool = False
    name: str = ""  # m, C, M
    # Drawn by an earlier event and shown again here, as in a revision.
    kept: bool = False


@dataclass(frozen=True)
class Roll:
    roller: str | None
    dice: tuple[Die, ...]
    purpose: Name | None = None  # initiative, dodge; None for the roll that the card is about
    parts: tuple[Part, ...] = ()
    # Plain dice. With `parts` too, those are the values that went into it, and do not add up to the total.
    formula: str = ""
    pool: int | None = None  # the parts add up to this many dice (0: a chance die)...
    total: int | None = None  # ...or to this total
    successes: int | None = None
    difficulty: Part | None = None
    outcome: Outcome | None = None
    # The game's own name for that outcome.
    called: Name = ""
    capped: bool = False
    # JSON from which the system can work the roll out again.
    inputs: Mapping[str, Any] = field(default_factory=dict)
    # Later tags find it in World.past.
    remembered: bool = False
    # If given, it exists only for the GM and the players of these characters.
    among: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Offer:
    """A proposed tag, waiting for someone to take it up. It runs with the GM's authority."""

    to: str | None  # the character whose player is asked; None asks the GM
    tag: str  # without brackets; `#id` names a character
    title: Note


@dataclass(frozen=True)
class Figures:
    """The numbers that sum a result up, as rehearsals check them."""

    pool: int | None = None
    successes: int | None = None
    total: int | None = None
    damage: int | None = None
    outcome: Outcome | None = None

    @classmethod
    def of(cls, roll: Roll, damage: int | None = None) -> "Figures":
        return cls(roll.pool, roll.successes, roll.total, damage, roll.outcome)


@dataclass(frozen=True)
class Recap:
    """One line of a round's summary, with the audience of the card that it repeats."""

    title: Note
    gist: tuple[Note, ...] = ()
    outcome: Outcome | None = None
    label: str = ""
    blind: bool = False
    # Its audience. None means everyone.
    characters: tuple[str, ...] | None = None
    members: tuple[str, ...] = ()
    # The key of the event that it repeats, and whether that has been voided since.
    event: str = ""
    voided: bool = False


Line = Roll | Note


@dataclass(frozen=True)
class Result:
    # A closed card shows one line: the title, the actor's dice, the gist (the main effects) and the outcome.
    title: Note
    gist: tuple[Note, ...] = ()
    # What the card shows when opened, in the order in which it happened.
    lines: tuple[Line, ...] = ()
    figures: Figures = Figures()
    # Choices in the tag that are the GM's call, such as `sin defensa`. The card points them out.
    rulings: tuple[Name, ...] = ()
    offers: tuple[Offer, ...] = ()
    # The tags that a roll offered before it was revised, and that no longer apply.
    withdraws: tuple[str, ...] = ()
    # The characters that a secret result is for: those who noticed, those asked in secret.
    readers: tuple[str, ...] = ()
    # The event that this one revises, and whose audience it takes.
    revises: str | None = None
    # What happened in the round that this ends.
    summary: tuple[Recap, ...] = ()
    # The rest is filled in by `play`.
    verb: str = ""
    actor: str | None = None
    label: str = ""
    hidden: bool = False  # written with `oculta`
    no_effect: Refusal | None = None
    automatic: bool = False
    flashback: bool = False
    # The map as it stood is kept with it.
    mapped: bool = False

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(line for line in self.lines if isinstance(line, Roll))
