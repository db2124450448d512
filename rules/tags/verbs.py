"""How a verb is declared. One declaration feeds the parser, the roll builder, suggestions and help."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Generic, Self, TypeVar

from rules.board import Reach
from rules.book.entries import Being
from rules.dice import Dice
from rules.refusals import Refusal
from rules.results import Note, Result
from rules.tags.kinds import Flag, Kind, Modifier, Quoted
from rules.tags.names import InEntry, Named
from rules.tags.who import Someone
from rules.words import Words
from rules.world import Author, SheetRules, World

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Clause(Generic[T]):
    key: str
    # Its keyword. A clause without one is known by its kind alone: `3 letal`.
    words: Words | None
    kind: Kind[T]
    required: bool = False
    repeats: bool = False
    gm_only: bool = False
    # It is the GM's call, so the card points it out when a player writes it.
    ruling: bool = False
    # A player may add it when answering a request.
    in_answers: bool = False
    # The roll builder shows it at once, where the others are folded away.
    usual: bool = False
    # A spelling without the keyword in front, as a pattern whose group is the value: `9-again`.
    bare: str = ""
    # It is offered only in a scene that has a map.
    needs_map: bool = False
    # It means something only beside this other clause, so the builder asks for that one first.
    only_with: "Clause[Any] | None" = None


LABEL: Clause[str] = Clause("label", None, Quoted(), usual=True)
MODIFIER: Clause[int] = Clause("modifier", None, Modifier(), repeats=True, usual=True)
_ALSO_HIDDEN = (
    *("oculto", "secreta", "secreto", "en secreto", "privada", "privado", "en privado", "escondida", "escondido"),
    *("tirada oculta", "tirada secreta", "secret", "secretly", "in secret", "private", "hidden roll", "secret roll"),
)
HIDDEN: Clause[bool] = Clause("hidden", Words("oculta", "hidden", _ALSO_HIDDEN), Flag())
BLIND: Clause[bool] = Clause(
    "blind", Words("ciega", "blind", ("ciego", "a ciegas", "tirada ciega", "blind roll")), Flag()
)
SECRET_DIFFICULTY: Clause[bool] = Clause(
    "secret_difficulty", Words("dif secreta", "secret difficulty", ("dificultad secreta",)), Flag(), gm_only=True
)
AS: Clause[Named] = Clause("as", Words("como", "as"), Someone())
FORCE: Clause[bool] = Clause("force", Words("forzar", "force"), Flag(), gm_only=True)
# Every verb takes these.
UNIVERSAL: tuple[Clause[Any], ...] = (LABEL, HIDDEN, BLIND, AS, FORCE)


class Acting(Enum):
    """Whether a verb is something that a character does."""

    ALWAYS = "always"
    MAYBE = "maybe"  # it also works with no character
    NEVER = "never"


@dataclass(frozen=True, eq=False)
class Verb:
    key: str
    words: Words
    check: Callable[[World[Any], "Command"], Refusal | None]
    # Never refuses what `check` allowed.
    resolve: Callable[[World[Any], "Command", Dice], tuple[World[Any], Result]]
    subject: Kind[Any] | None = None
    clauses: tuple[Clause[Any], ...] = ()
    gm_only: bool = False
    acting: Acting = Acting.ALWAYS
    # A tag of this verb that works, for help and refusals. The tests run it in both languages.
    example: Words | None = None
    # When several verbs share a word, says whether this subject belongs to this verb.
    claims: Callable[[str], bool] | None = None
    # Splits the subject's text when clauses follow it with no comma: `1d20 adv vs 15`.
    unpack: Callable[[str], list[str]] | None = None
    # Finds what is legal but probably a mistake. The composer asks the author to confirm it.
    doubt: Callable[[World[Any], "Command"], Refusal | None] | None = None
    # Finds what the author should know, such as a blow that may kill. It is shown in previews, and stops nothing.
    warning: Callable[[World[Any], "Command"], Refusal | None] | None = None
    # Hints that the roll builder shows under the subject's field.
    advice: Callable[[World[Any]], Sequence[Note]] | None = None
    # It saves someone, so the builder puts it first whenever it can work.
    urgent: bool = False
    # Dead characters may use it.
    even_dead: bool = False
    # `[pedir]` can send it.
    requestable: bool = False
    # Once its required clauses are read, the ones it does not know go to Command.rest.
    passes_on: bool = False
    # The clauses of other verbs that it refuses to pass on.
    withholds: tuple[Clause[Any], ...] = ()
    # It reaches characters outside the scene, so all must be loaded.
    whole_campaign: bool = False
    # It needs the rolls of earlier posts in World.past.
    looks_back: bool = False
    # It runs an entry of the rulebook, so no entry may hold it.
    runs_entry: bool = False
    # The round's declared actions are carried out just before this verb.
    ends_round: bool = False
    # In a declared round, it is carried out before the actions that roll.
    stance: bool = False
    # What it asks of the map, if its actor is on one.
    reach: Callable[[World[Any], "Command"], Reach | None] | None = None
    # It is offered only in a scene that has a map.
    needs_map: bool = False
    # It is offered only to someone who knows of a being that passes this test.
    needs_being: Callable[[Being], bool] | None = None
    # It only walks. In a declared round it waits, but it is not the round's action.
    movement: bool = False
    # The part of a declared action that holds from the start of the round, if it has one.
    opening: Callable[[World[Any], "Command"], tuple[World[Any], Note] | None] | None = None

    def is_offered(self, beings: Iterable[Being]) -> bool:
        return self.needs_being is None or any(map(self.needs_being, beings))

    @property
    def all_clauses(self) -> tuple[Clause[Any], ...]:
        return (*self.clauses, *(clause for clause in UNIVERSAL if clause not in self.clauses))


@dataclass(frozen=True, eq=False)
class GmVerb(Verb):
    """A verb that only the GM may write, and that is no character's action."""

    gm_only: bool = True
    acting: Acting = Acting.NEVER


@dataclass(frozen=True)
class Command:
    """A parsed tag, with its names resolved to characters, traits and weapons."""

    verb: Verb
    author: Author
    actor_id: str | None = None
    subject: Any = None
    values: Mapping[Clause[Any], tuple[Any, ...]] = field(default_factory=dict)
    rest: tuple[str, ...] = ()
    # The key that its event will have.
    key: str = field(default="", compare=False)
    # It stands in a secret passage, or in a post for some readers only.
    in_secret: bool = False
    # It answers an Offer, so it has the GM's authority, and a check does not use up the round's action.
    answers: bool = False
    # The event of the declaration that it carries out.
    follows: str = field(default="", compare=False)
    # Nobody wrote it: a deadline passed, or its player is away.
    automatic: bool = False
    # When it is `in_secret`: the characters whose players are known to read it.
    readers: frozenset[str] = field(default=frozenset(), compare=False)
    # The characters that the secrets around it are for, or None in the open. `behind` has the keys of the perception
    # checks among those secrets, and `play` leaves out whoever fails one.
    addressed: frozenset[str] | None = field(default=None, compare=False)
    behind: tuple[str, ...] = field(default=(), compare=False)
    # It is the roll or one of the tags of an entry of the rulebook.
    entry: InEntry | None = None

    def has(self, clause: Clause[Any]) -> bool:
        return clause in self.values

    def get(self, clause: Clause[T]) -> T | None:
        return self[clause] if clause in self.values else None

    def __getitem__(self, clause: Clause[T]) -> T:
        value: T = self.values[clause][0]
        return value

    def all(self, clause: Clause[T]) -> tuple[T, ...]:
        return self.values.get(clause, ())

    @property
    def actor(self) -> str:
        """The actor of a verb that always has one."""
        assert self.actor_id is not None
        return self.actor_id

    @property
    def target(self) -> str | None:
        """The subject, if it is one character."""
        return self.subject.id if isinstance(self.subject, Named) else None

    @property
    def modifier(self) -> int:
        return sum(self.all(MODIFIER))

    @property
    def label(self) -> str:
        return self.get(LABEL) or ""

    @property
    def forced(self) -> bool:
        return self.has(FORCE)

    @property
    def secret(self) -> bool:
        return self.in_secret or self.has(HIDDEN) or self.has(BLIND)

    @property
    def witnesses(self) -> frozenset[str]:
        """If it is secret: the characters whose players surely read its card."""
        own = self.author.plays | ({self.actor_id} if self.answers and self.actor_id and not self.entry else set())
        return frozenset() if self.has(BLIND) else own if self.has(HIDDEN) else own | self.readers


@dataclass(frozen=True, eq=False, kw_only=True)
class TagRules(SheetRules):
    """The part of a game system that reading a tag needs."""

    # Verbs may share a word: the first whose `claims` accepts the subject is meant.
    verbs: tuple[Verb, ...]

    @classmethod
    def of(cls, world: World[Any]) -> Self:
        """The world's system. `World` cannot declare this type itself, because verbs are declared in terms of it."""
        assert isinstance(world.system, cls)
        return world.system
