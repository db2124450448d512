"""The kinds of entry, and the book that holds them. A field's type is also what a file may put in it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, ClassVar, TypeVar

from msgspec import Meta

from rules import limits
from rules.book.beings import Fuel, Listed, OwnTrait, Reference, TraitGroup, called, listed
from rules.text import fold
from rules.words import Name, Words, same_name, spellings

Label = Annotated[str, Meta(min_length=1, max_length=limits.ENTRY_NAME)]
# Tags in brackets, which may hold `{formulas}`.
Tags = Annotated[str, Meta(max_length=limits.ENTRY_TEXT)]
Line = Annotated[str, Meta(max_length=limits.TAG_LENGTH)]
Points = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Signed = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
_FEW = Meta(max_length=limits.ROWS_A_FIELD)

# What a modifier may add to, besides a trait.
SCORES = {
    "rolls": Words("tiradas", "rolls"),
    "attacks": Words("ataques", "attacks"),
    "attacked": Words("ataques recibidos", "attacked", ("atacado", "atacada")),
    "damage": Words("daño", "damage"),
    "defense": Words("Defensa", "Defense", ("defence",)),
    "speed": Words("Velocidad", "Speed"),
    "initiative": Words("Iniciativa", "Initiative"),
    "armour": Words("armadura", "armour", ("armor", "RD")),
}
FORBIDDABLE = {
    "action": Words("acción", "action", ("actuar",)),
    "defense": SCORES["defense"],
    "move": Words("movimiento", "move", ("mover", "moverse")),
}
OUTCOMES = ("success", "failure", "exceptional", "botch", "partial")


@dataclass(frozen=True, kw_only=True)
class Entry:
    # Its table in a file, and what it is called in a sentence.
    kind: ClassVar[str]
    noun: ClassVar[Words]

    # What sheets link to. It outlives a change of name.
    key: str
    name: Name
    text: Name = ""
    secret: bool = False

    @property
    def scripts(self) -> Mapping[str, str]:
        """The fields that hold tags, by name."""
        return {}


@dataclass(frozen=True, kw_only=True)
class Lasting(Entry):
    """An entry that works for as long as a character has it."""

    # By a key of SCORES or a trait's name: a number or a formula.
    modifiers: Annotated[dict[Label, Signed | Line], _FEW] = field(default_factory=dict)
    again: Annotated[dict[Label, Annotated[int, Meta(ge=8, le=10)]], _FEW] = field(default_factory=dict)
    # In a game of one's own, by the same keys: the name of one of its check's ways, such as advantage.
    ways: Annotated[dict[Label, Label], _FEW] = field(default_factory=dict)
    # Kinds of harm, in the system's words.
    immune: Annotated[tuple[Label, ...], _FEW] = ()


@dataclass(frozen=True, kw_only=True)
class Condition(Lasting):
    kind = "conditions"
    noun = Words("un estado", "a condition")

    # Keys of FORBIDDABLE.
    forbids: Annotated[tuple[Label, ...], _FEW] = ()
    each_round: Tags = ""
    players: bool = False
    secret_from_bearer: bool = False

    @property
    def scripts(self) -> Mapping[str, str]:
        return {"each_round": self.each_round}


@dataclass(frozen=True, kw_only=True)
class Usable(Lasting):
    cost: Annotated[dict[Label, Points], _FEW] = field(default_factory=dict)
    roll: Line = ""
    # In place of a roll: what would follow the verb with which the game casts spells.
    spell: Line = ""
    success: Tags = ""
    failure: Tags = ""
    exceptional: Tags = ""
    botch: Tags = ""
    partial: Tags = ""
    reflexive: bool = False
    targets: Annotated[int, Meta(ge=1, le=limits.TARGETS)] = 1
    range: Annotated[int, Meta(ge=0, le=limits.NUMBER)] | None = None  # metres
    subdued: bool = False

    @property
    def scripts(self) -> Mapping[str, str]:
        return {outcome: getattr(self, outcome) for outcome in OUTCOMES}

    @property
    def rolled(self) -> str:
        """Its roll or its spell. Empty if it has neither."""
        return self.roll.strip() or self.spell.strip()

    @property
    def can_be_used(self) -> bool:
        """False for one that only has modifiers."""
        return bool(
            self.cost
            or self.rolled
            or any(self.scripts.values())
            or not (self.modifiers or self.again or self.ways or self.immune)
        )


@dataclass(frozen=True, kw_only=True)
class Power(Usable):
    kind = "powers"
    noun = Words("un poder", "a power")

    # Whoever has these ratings has the power.
    needs: Annotated[dict[Label, Points], _FEW] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Item(Usable):
    kind = "items"
    noun = Words("un objeto", "an item")

    consumed: bool = False
    # A suit of armour. Of several that someone carries, only the one that protects best is worn.
    suit: bool = False

    @property
    def can_be_used(self) -> bool:
        return bool(self.consumed or self.cost or self.rolled or any(self.scripts.values()))


@dataclass(frozen=True, kw_only=True)
class Table(Entry):
    kind = "tables"
    noun = Words("una tabla", "a table")

    dice: Line = ""
    # By `4` or `1-3`: prose and tags. Of a row in two languages, the Spanish one's tags are run.
    rows: Mapping[str, Name] = field(default_factory=dict)
    players: bool = False

    @property
    def scripts(self) -> Mapping[str, str]:
        return {f"rows.{span}": spellings(row)[0] for span, row in self.rows.items()}


@dataclass(frozen=True, kw_only=True)
class Creature(Entry):
    kind = "creatures"
    noun = Words("una criatura", "a creature")

    # A rehearsal's cast keys: in a file, every key but the name, the text and `secret`.
    cast: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Being(Lasting):
    """What a character is, if not a mortal."""

    kind = "beings"
    noun = Words("un ser", "a being")

    # What it calls Morality.
    morality: Name = ""
    groups: Annotated[dict[Label, TraitGroup], _FEW] = field(default_factory=dict)
    traits: Annotated[dict[Label, OwnTrait], _FEW] = field(default_factory=dict)
    counters: Annotated[dict[Label, Fuel], _FEW] = field(default_factory=dict)
    # The powers that every one has, and those among which a new character picks so many.
    powers: Annotated[tuple[Label, ...], _FEW] = ()
    choices: Annotated[tuple[Label, ...], _FEW] = ()
    picks: Annotated[int, Meta(ge=0, le=limits.ROWS_A_FIELD)] = 0
    # The group of traits that it casts spells with. They take its first counter, and that counter's trait.
    spells: Reference = ""
    # Keys of `beings.BODY`.
    body: Annotated[tuple[Label, ...], _FEW] = ()
    # The condition that a track full of lethal wounds sets.
    felled: Reference = ""
    each_day: Tags = ""

    @property
    def scripts(self) -> Mapping[str, str]:
        return {"each_day": self.each_day}

    @cached_property
    def own_groups(self) -> tuple[Listed[TraitGroup], ...]:
        return listed(self.groups)

    @cached_property
    def own_traits(self) -> tuple[Listed[OwnTrait], ...]:
        return listed(self.traits)

    @cached_property
    def fuels(self) -> tuple[Listed[Fuel], ...]:
        return listed(self.counters)

    @property
    def own_names(self) -> tuple[Name, ...]:
        pieces: tuple[Listed[Any], ...] = (*self.own_groups, *self.own_traits, *self.fuels)
        return (*(one.name for one in pieces), *([self.morality] if self.morality else []))

    def trait(self, name: Name) -> Listed[OwnTrait] | None:
        return called(name, self.own_traits)

    def traits_in(self, group: Name) -> list[Listed[OwnTrait]]:
        found = called(group, self.own_groups)
        return [one for one in self.own_traits if found and same_name(one.rules.group, found.name)]


KINDS: dict[str, type[Entry]] = {kind.kind: kind for kind in (Condition, Power, Item, Table, Creature, Being)}

E = TypeVar("E", bound=Entry)


@dataclass(frozen=True, eq=False)
class Book:
    """Its indexes are built once, so one Book should serve many requests."""

    entries: tuple[Entry, ...] = ()
    # Tables of a file that are no entries, and that the game system reads.
    sections: Mapping[str, Any] = field(default_factory=dict)

    def get(self, kind: type[E], key: str) -> E | None:
        entry = self._by_key.get(key)
        return entry if isinstance(entry, kind) else None

    def named(self, kind: type[E], name: Name) -> E | None:
        """By its whole name in either language, whatever the case and accents."""
        found = (self._by_name.get((kind.kind, fold(spelling))) for spelling in spellings(name))
        return next((entry for entry in found if isinstance(entry, kind)), None)

    def all(self, kind: type[E]) -> tuple[E, ...]:
        found: Any = self._by_kind.get(kind.kind, ())
        return tuple(found)

    def powers_met(self, scores: Mapping[str, int]) -> Iterable[Power]:
        """Those whose `needs` these scores, by folded name, meet."""
        for name in sorted(self.by_first_need.keys() & scores.keys()):
            for power in self.by_first_need[name] if scores[name] > 0 else ():
                if all(scores.get(fold(trait), 0) >= least for trait, least in power.needs.items()):
                    yield power

    @cached_property
    def by_first_need(self) -> Mapping[str, list[Power]]:
        index = defaultdict(list)
        for power in self.all(Power):
            if power.needs:
                index[fold(next(iter(power.needs)))].append(power)
        return dict(index)

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """A cache for values computed from this Book."""
        return {}

    @cached_property
    def _by_key(self) -> Mapping[str, Entry]:
        return {entry.key: entry for entry in self.entries}

    @cached_property
    def _by_name(self) -> Mapping[tuple[str, str], Entry]:
        return {(entry.kind, fold(name)): entry for entry in self.entries for name in spellings(entry.name)}

    @cached_property
    def _by_kind(self) -> Mapping[str, tuple[Entry, ...]]:
        return {kind: tuple(entry for entry in self.entries if entry.kind == kind) for kind in KINDS}


NO_BOOK = Book()
