"""What a game system declares. Nothing outside its package asks which one it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, TypeVar

import msgspec

from rules.belongings import Slot, Thing
from rules.book.entries import Book, Usable
from rules.dice import Dice
from rules.modifiers import RollRules
from rules.results import Line, Note, Outcome, Result, Roll
from rules.tags.pieces import quote
from rules.tags.verbs import SECRET_DIFFICULTY, Clause, Verb
from rules.words import Name, Words, same_name
from rules.world import Author, Character, PastRoll, World

S = TypeVar("S")


@dataclass(frozen=True)
class Reaction:
    """A tag that a roll's card offers its reader, who picks one of `choices` and any of `dice`."""

    title: Note
    actor: str | None  # whom to write it as; None is the GM
    verb: str
    clauses: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    dice: tuple[str, ...] = ()  # by Die.name
    dice_keyword: str = ""
    # What it does, in a line.
    help: Note | None = None
    # The roller's chance of success, given the dice to roll again.
    odds: Callable[[Collection[str]], Fraction] | None = field(default=None, compare=False)

    def tag(self, choice: str = "", dice: Sequence[str] = ()) -> str:
        """Without its brackets."""
        pieces = [*self.clauses, *([" ".join([self.dice_keyword, *dice])] if dice else [])]
        return f"{self.verb} {', '.join([quote(choice), *pieces] if self.choices else pieces)}"


class FightRules(ABC, Generic[S]):
    """What each system does its own way in a fight. The verbs are in common/fights.py."""

    # Whether the surprised roll with the rest, or when the surprise round ends.
    surprised_roll_at_once = True
    # Whether someone who joins during a surprise round is surprised too.
    latecomers_are_surprised = True
    initiative_clauses: tuple[Clause[Any], ...] = ()

    @abstractmethod
    def roll_initiative(self, world: World[S], id: str, modifier: int, dice: Dice) -> tuple[Roll, int]:
        """The roll, with its total, and the score that breaks ties (higher first)."""

    @abstractmethod
    def worth(self, world: World[S], id: str, weapon: Any) -> float:
        """About how much an attack with it hurts, to rank one character's weapons. It reads no other sheet."""

    @abstractmethod
    def end_round(self, world: World[S], id: str, dice: Dice) -> tuple[World[S], Sequence[Line]]:
        """What `[turno]` does to one living character."""

    @abstractmethod
    def leave(self, world: World[S], id: str) -> World[S]:
        """What the end of a fight clears."""

    def news(self, before: World[S], after: World[S]) -> tuple[Note, ...]:
        """What the end of a round changed, for its card's one line."""
        return ()

    def enter(self, world: World[S], id: str) -> World[S]:
        return world

    def finish(self, world: World[S]) -> World[S]:
        """What the end of a fight does once every fighter has left it."""
        return world

    def give_up_action(self, world: World[S], id: str) -> World[S]:
        return world

    def highest_first(self, world: World[S]) -> bool:
        return True


class BookRules(ABC, Generic[S]):
    """What each system does its own way for the rulebook. The verbs are in `rules.effects`."""

    # The points, besides counters, that a power may cost: by the sheet's field.
    reserves: Mapping[str, Name] = {}
    # What a character can be immune to.
    harms: tuple[Words, ...] = ()
    # The `expected` of the kinds whose names come from a sheet, and so cannot be checked when an entry is saved.
    on_sheets: tuple[Words, ...] = ()
    # The verb that an entry's `spell` is cast with, if the game has one.
    spell_verb: Verb | None = None
    has_beings = False
    slots: tuple[Slot, ...] = ()
    # What a formula may read besides traits, counters and the scores that modifiers name.
    formula_names: tuple[Words, ...] = ()

    @abstractmethod
    def blank_sheet(self, book: Book, house: Any) -> S:
        """To check an entry's tags against."""

    def as_its_being(self, character: Character[S]) -> Character[S]:
        """With the traits, counters and names that its being gives."""
        return character

    def with_every_trait(self, sheet: S, book: Book) -> S:
        """A sheet to write entries against, with the traits of all the book's beings."""
        return sheet

    def is_standard_trait(self, name: str) -> bool:
        """Whether every sheet has a score of that name, so that a being cannot."""
        return False

    def act(self, world: World[S], id: str) -> World[S]:
        """Take the round's action."""
        return world.acted(id)

    def holds(self, world: World[S], holder: str, held: str) -> bool:
        return False

    def labelled(self, character: Character[S]) -> Character[S]:
        """With its counters under every name that the game gives them."""
        return character

    def is_weapon(self, entry: Usable) -> bool:
        """Whether it is offered for `[ataque]`, in place of `[usar]`."""
        return False

    def weapon_figures(self, world: World[S], id: str, weapon: Usable) -> Name:
        """Its roll and its damage for this character, whoever the target is."""
        return ""

    def words(self, house: Any) -> Sequence[Name]:
        """Names that an entry may use and the builder does not list, so that they are translated too."""
        return ()

    def ways(self, house: Any) -> Sequence[Name]:
        """The names that an entry's `ways` may give."""
        return ()

    def outcome_odds(self, world: World[S], result: Result) -> Mapping[Outcome, Fraction]:
        """Like `System.odds`, for each outcome. Empty if they cannot be worked out."""
        return {}

    def listed_gear(self, world: World[S]) -> Sequence[Any]:
        """The weapons and armour that the campaign and the rules list."""
        return ()

    def gear_of(self, world: World[S], id: str) -> Sequence[Thing]:
        """The weapons and armour in use, as things that can change hands."""
        return [slot.as_thing(piece) for slot in self.slots for piece in slot.held(world[id].sheet)]

    def gear_named(self, world: World[S], name: str) -> Thing | None:
        piece = next((one for one in self.listed_gear(world) if same_name(one.name, name)), None)
        return next((slot.as_thing(piece) for slot in self.slots if isinstance(piece, slot.kind)), None)

    def with_gear(self, world: World[S], id: str, thing: Thing) -> World[S] | None:
        """None if it cannot be put to use, as a second suit of armour."""
        slot, piece = self._as_gear(thing)
        held = slot.held(world[id].sheet)
        if any(slot.single or same_name(other.name, piece.name) for other in held):
            return None
        return world.change(id, **slot.holding([*held, piece]))

    def without_gear(self, world: World[S], id: str, thing: Thing) -> World[S]:
        slot, piece = self._as_gear(thing)
        held = list(slot.held(world[id].sheet))
        held.remove(piece)
        return world.change(id, **slot.holding(held))

    def _as_gear(self, thing: Thing) -> tuple[Slot, Any]:
        stored = msgspec.json.decode(thing.gear)
        slot = next(slot for slot in self.slots if slot.key in stored)
        return slot, msgspec.convert(stored[slot.key], slot.kind)


@dataclass(frozen=True, eq=False, kw_only=True)
class System(RollRules):
    """All that a game system declares. Each base class holds the fields that a lower layer of `rules` needs."""

    key: str
    name: Words
    # The check from the sheet, which is what `[pedir]` asks for unless it names another verb.
    check: Verb
    # The blind roll behind a `[percibir]` passage. Its result's `readers` are those who pass.
    notice: Verb
    # The exact chance that the actor's roll passes, from a dry run's parts and inputs, never its faces.
    odds: Callable[[Result], Fraction | None] = lambda result: None
    fights: FightRules[Any]
    # The keys of the verbs that this game has no use for. The builder and the help page leave them out.
    unlisted: frozenset[str] = frozenset()
    # False if the check from the sheet is read against no difficulty.
    has_difficulty: bool = True
    # In a fight, any post written as a character takes that character's turn.
    posting_acts: bool = False
    book: BookRules[Any]
    # What the card of a remembered roll offers this reader now.
    reactions: Callable[[World[Any], Author, PastRoll], Sequence[Reaction]] = lambda world, author, past: ()

    def has_use_for(self, verb: Verb, clause: Clause[Any]) -> bool:
        """If not, the builder and the help page leave the clause out. Plain dice can always meet a difficulty."""
        return self.has_difficulty or verb.key == "plain" or clause.key not in ("difficulty", SECRET_DIFFICULTY.key)
