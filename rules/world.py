"""A scene as the engine sees it. Nothing here changes: every step returns a new World."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from rules.belongings import Arrival, Borne, Handout, Thing
from rules.board import Board
from rules.book.entries import NO_BOOK, Being, Book
from rules.refusals import Refusal
from rules.results import Note, Roll
from rules.words import Name, same_name

S = TypeVar("S")  # a system's sheet

# A declaration is the round's action, or a move on the map before or after it.
MOVE_BEFORE, ACTION, MOVE_AFTER = -1, 0, 1


@dataclass(frozen=True)
class Author:
    """Whoever wrote a tag."""

    gm: bool = False
    # The characters that a player plays.
    plays: frozenset[str] = frozenset()
    # Every character of the campaign that they know of, by the name they know.
    knows: Mapping[str, str] = field(default_factory=dict)
    # The sheets that a player may read besides their own.
    reads: frozenset[str] = frozenset()

    def controls(self, id: str) -> bool:
        return self.gm or id in self.plays

    def may_read(self, id: str) -> bool:
        return self.controls(id) or id in self.reads


@dataclass(frozen=True)
class Counter:
    name: str
    value: int
    maximum: int
    # In this round of a fight. It is counted only where there is a limit.
    spent: int = 0
    # A being's counter has a name in each language, and may have a limit for each round.
    words: Name = field(default="", compare=False)
    per_round: int | None = field(default=None, compare=False)

    @property
    def label(self) -> Name:
        return self.words or self.name

    def moved(self, points: int) -> Self:
        """It stays between 0 and its maximum."""
        return replace(self, value=max(0, min(self.maximum, self.value + points)))


@dataclass(frozen=True)
class Character(Generic[S]):
    id: str
    name: str
    sheet: S
    npc: bool = False
    # Still a player character, but in the GM's hands until the rules give it back.
    seized: bool = False
    xp: int = 0
    counters: tuple[Counter, ...] = ()
    conditions: tuple[Borne, ...] = ()  # oldest first
    things: tuple[Thing, ...] = ()
    # The keys of the powers listed on the sheet. `bearing.powers_of` adds those that its traits give.
    powers: tuple[str, ...] = ()
    # The folded names of the traits that its player typed. They never give a secret power.
    typed: frozenset[str] = frozenset()
    being: Being | None = None

    def with_sheet(self, **changes: Any) -> Self:
        return replace(self, sheet=replace(self.sheet, **changes))  # type: ignore[type-var]

    def counter(self, name: Name) -> Counter | None:
        return next((counter for counter in self.counters if same_name(counter.label, name)), None)

    def with_counter(self, old: Counter, new: Counter) -> Self:
        return replace(self, counters=tuple(new if counter is old else counter for counter in self.counters))


# The tiebreak of a fighter who was only named, in a game with no initiative, and who may still roll for a place.
NOT_ROLLED = -1_000_000


@dataclass(frozen=True)
class Fighter:
    id: str
    initiative: int | None = None  # None until rolled
    tiebreak: int = 0
    acted: bool = False
    surprised: bool = False
    # If he joined unseen, the only characters whose players know that he is in the fight.
    seen_by: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Declaration:
    """An action that waits for the end of the round."""

    actor: str
    tag: str  # without brackets; `#id` names a character
    author: Author
    # The event that declared it, whose audience its roll will have.
    event: str
    in_secret: bool = False
    adjusted: bool = False
    # Made by the post that is being played.
    fresh: bool = False
    timing: int = ACTION


@dataclass(frozen=True)
class Fight:
    # In order of play; those yet to roll come last, as they were named.
    fighters: tuple[Fighter, ...] = ()
    round: int = 1
    declared: bool = False
    declarations: tuple[Declaration, ...] = ()

    def fighter(self, id: str) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.id == id), None)


@dataclass(frozen=True)
class PastRoll:
    """A remembered roll of this scene, not voided, that the author may see."""

    event: str
    index: int  # among its event's rolls
    roll: Roll
    label: str = ""
    blind: bool = False
    # Made since the start of its roller's second-last post.
    recent: bool = True


@dataclass(frozen=True)
class Switch:
    """A house rule: a yes or no, one of `choices`, or a number within `bounds`."""

    key: str
    default: bool | int | str
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] = (0, 1000)

    def accepts(self, value: object) -> bool:
        if type(value) is not type(self.default):
            return False
        if isinstance(value, str):
            return value in self.choices
        return isinstance(value, bool) or (isinstance(value, int) and self.bounds[0] <= value <= self.bounds[1])


@dataclass(frozen=True, eq=False, kw_only=True)
class SheetRules:
    """The part of a game system that needs only a character. `System.of(world)` gives the rest, such as its verbs."""

    switches: tuple[Switch, ...]
    is_dead: Callable[[Character[Any]], bool] = lambda character: False
    can_act: Callable[[Character[Any]], bool]
    # The state of one who cannot act, as anyone can see it.
    why_down: Callable[[Character[Any]], Note]
    # The character with no wounds, for a flashback.
    unharmed: Callable[[Character[Any]], Character[Any]]
    # Alive, but with a mind lost for good.
    is_lost: Callable[[Character[Any]], bool] = lambda character: False
    # About to die, and about to lose the mind.
    is_dying: Callable[[Character[Any]], bool] = lambda character: False
    is_crazed: Callable[[Character[Any]], bool] = lambda character: False
    # The chance that a dying character (given True) or a crazed one fails the test at the end of the round.
    last_risk: Callable[["World[Any]", str, bool], float | None] = lambda world, id, dying: None
    # The other characters that this one's sheet refers to, such as whoever holds it in a grapple.
    ties: Callable[[Character[Any]], Iterable[str]] = lambda character: ()
    # Whether anyone can tell that the character is wounded.
    is_hurt: Callable[[Character[Any]], bool] = lambda character: False
    # On a map: the metres that a round gives (None is no limit), and what takes them all, such as a hold.
    speed: Callable[["World[Any]", str], int | None] = lambda world, id: None
    check_footing: Callable[[Character[Any]], Refusal | None] = lambda character: None
    # Whether World.past must be loaded.
    remembers_rolls: bool = False
    # What a formula can read of a sheet, before any modifier, by each folded spelling. Counters are added to it.
    scores: Callable[["World[Any]", str], Mapping[str, int]] = lambda world, id: {}
    # Whether a name in a formula is the score that an attack must beat.
    is_defense: Callable[["World[Any]", str], bool] = lambda world, name: False
    # The name of a trait, from its key in a RollContext.
    trait_name: Callable[[str], Name] = lambda key: key


@dataclass(frozen=True)
class World(Generic[S]):
    system: SheetRules
    # The cast, and any character outside it that a verb may need.
    characters: Mapping[str, Character[S]]
    cast_ids: tuple[str, ...]
    scene: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    # The campaign's own weapons, armour and traits, in the system's terms.
    house: Any = None
    fight: Fight | None = None
    board: Board | None = None
    fighting_elsewhere: frozenset[str] = frozenset()
    past: tuple[PastRoll, ...] = ()  # oldest first
    # Non-player characters that some of the scene's players do not know of.
    strangers: frozenset[str] = frozenset()
    # In a flashback everyone is unhurt, and changes to the sheets are not stored.
    flashback: bool = False
    # Minutes that have passed for the whole scene since this world was loaded.
    elapsed: int = 0
    book: Book = NO_BOOK
    # What the party keeps in common.
    stash: tuple[Thing, ...] = ()
    # By key. Unlike a sheet, they change in a flashback too.
    handouts: Mapping[str, Handout] = field(default_factory=dict)
    # Creatures brought in since this world was loaded, and the ids of those that a revision has taken back.
    arrivals: tuple[Arrival, ...] = ()
    departures: tuple[str, ...] = ()
    # How many tags of entries may have run since this world was loaded.
    entry_tags: int = field(default=0, compare=False)
    # The same, of those that rounds set off.
    timed_tags: int = field(default=0, compare=False)
    # In a player's view of the world: the characters whose secret powers are left in.
    seen_by: frozenset[str] | None = None

    def __getitem__(self, id: str) -> Character[S]:
        return self.characters[id]

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """A cache for values computed from this World. A changed World starts with an empty one."""
        return {}

    @property
    def cast(self) -> tuple[Character[S], ...]:
        return tuple(self.characters[id] for id in self.cast_ids)

    @property
    def living(self) -> tuple[Character[S], ...]:
        return tuple(character for character in self.cast if not self.system.is_dead(character))

    @property
    def players(self) -> tuple[Character[S], ...]:
        """`todos`: the scene's living player characters."""
        return tuple(character for character in self.living if not character.npc)

    def option(self, key: str) -> Any:
        switch = next(switch for switch in self.system.switches if switch.key == key)
        return self.options.get(key, switch.default)

    def fighter(self, id: str) -> Fighter | None:
        return self.fight.fighter(id) if self.fight else None

    def is_unnoticed(self, id: str) -> bool:
        """Whether some player does not know him, or that he is in the fight."""
        fighter = self.fighter(id)
        return id in self.strangers or bool(fighter and fighter.seen_by is not None)

    def declaration(self, id: str) -> Declaration | None:
        """The action that this character has declared. A move is not one."""
        waiting = self.fight.declarations if self.fight else ()
        return next((one for one in waiting if one.actor == id and one.timing == ACTION), None)

    def put(self, *characters: Character[S]) -> Self:
        return replace(self, characters={**self.characters, **{character.id: character for character in characters}})

    def acted(self, id: str, acted: bool = True) -> Self:
        """Mark the round's action as taken, or not."""
        if not self.fight:
            return self
        fighters = tuple(replace(one, acted=acted) if one.id == id else one for one in self.fight.fighters)
        return replace(self, fight=replace(self.fight, fighters=fighters))

    def change(self, id: str, /, **changes: Any) -> Self:
        """Change fields of one character's sheet."""
        return self.put(self[id].with_sheet(**changes))
