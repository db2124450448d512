"""What a game system declares. Nothing outside its package asks which one it is."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from rules.results import Note, Result
from rules.tags.names import Author
from rules.tags.pieces import quote
from rules.tags.verbs import Verb
from rules.words import Words
from rules.world import Character, PastRoll, World

if TYPE_CHECKING:
    from rules.common.fights import FightRules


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


def _no_reactions(world: World[Any], author: Author, past: PastRoll) -> Sequence[Reaction]:
    return ()


def _no_ties(character: Character[Any]) -> Iterable[str]:
    return ()


@dataclass(frozen=True, eq=False)
class System:
    key: str
    name: Words
    # Verbs may share a word: the first whose `claims` accepts the subject is meant.
    verbs: tuple[Verb, ...]
    # The check from the sheet, which is what `[pedir]` asks for unless it names another verb.
    check: Verb
    # The blind roll behind a `[percibir]` passage. Its result's `readers` are those who pass.
    notice: Verb
    switches: tuple[Switch, ...]
    is_dead: Callable[[Character[Any]], bool]
    can_act: Callable[[Character[Any]], bool]
    # The exact chance that the actor's roll passes, from a dry run's parts and inputs, never its faces.
    odds: Callable[[Result], Fraction | None]
    fights: "FightRules[Any]"
    # Her sheet as a flashback finds it: with none of today's harm.
    unharmed: Callable[[Character[Any]], Character[Any]]
    # Whether World.past must be loaded.
    remembers_rolls: bool = False
    # Alive, but lost for good.
    is_lost: Callable[[Character[Any]], bool] = lambda character: False
    # Other characters that this one's state points at, such as whoever holds her.
    ties: Callable[[Character[Any]], Iterable[str]] = _no_ties
    # What the card of a remembered roll offers this reader now.
    reactions: Callable[[World[Any], Author, PastRoll], Sequence[Reaction]] = _no_reactions
    # On the brink of death, and of being lost for good.
    is_dying: Callable[[Character[Any]], bool] = lambda character: False
    is_crazed: Callable[[Character[Any]], bool] = lambda character: False
    # The chance that the dying (given True) or the crazed do not outlast the round, where a test decides it.
    last_risk: Callable[[Character[Any], bool], float | None] = lambda character, dying: None
