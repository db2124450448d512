"""Playing an entry's tags through the engine, into one card."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from rules import bearing, limits
from rules.bearing import Among
from rules.book import formulas
from rules.book.scripts import names_target, tags_in, with_proviso
from rules.dice import Dice, LowDice
from rules.play import check
from rules.refusals import Refusal, Refused, refused
from rules.results import Line, Note, Offer, Part, Result, Roll, Sight, note
from rules.tags.names import InEntry, Named, Names
from rules.tags.reading import read_tag
from rules.tags.verbs import BLIND, FORCE, HIDDEN, Command, TagRules, Verb
from rules.tags.who import Group
from rules.text import digest_of, fold
from rules.words import Words
from rules.world import Author, World

L = TypeVar("L", Note, Roll, Line)

SUCCESSES, TOTAL, MARGIN = Words("éxitos", "successes"), Words("total", "total"), Words("margen", "margin")
_OF_THE_ROLL = {fold(spelling) for words in (SUCCESSES, TOTAL, MARGIN) for spelling in words.spellings}
# These move the clock, which runs entries.
_TIMING = ("round", "time", "fight", "fight_end")
KEY_LENGTH = 10


def allowed_verbs(system: TagRules) -> tuple[Verb, ...]:
    """Those that an entry may hold: none can run another entry, so nothing loops."""
    return tuple(verb for verb in system.verbs if not (verb.runs_entry or verb.looks_back or verb.key in _TIMING))


def roll_values(successes: int, total: int, margin: int) -> dict[str, int]:
    named = ((SUCCESSES, successes), (TOTAL, total), (MARGIN, margin))
    return {fold(spelling): value for words, value in named for spelling in words.spellings}


def names_for(world: World[Any], whom: InEntry) -> Names[Any]:
    return Names(world, Author(gm=True, knows={one.id: one.name for one in world.cast}), whom.user, whom)


def read_in_entry(
    world: World[Any], tag: str, whom: InEntry, roll: Mapping[str, int] | None = None, *, own_roll: bool = False
) -> Command:
    """Only an entry's `own_roll` may be a spell. Raises Refused."""
    filled = formulas.fill(tag, bearing.lookup(world, whom.user, whom.target, roll))
    command = read_tag(filled, names_for(world, whom))
    if not own_roll and command.verb not in allowed_verbs(TagRules.of(world)):
        raise refused("book.verb_not_allowed", word=command.verb.words)
    return replace(command, entry=whom)


def sheets_read(text: str, whom: InEntry) -> tuple[str, ...]:
    """The characters whose numbers the formulas of this text take."""
    variables = (variable for formula in formulas.formulas_in(text) for variable in formula.variables)
    ids = (whom.target if one.of_target else whom.user for one in variables if one.name not in _OF_THE_ROLL)
    return tuple(dict.fromkeys(filter(None, ids)))


def narrowed(line: L, among: Among) -> L:
    if among is None:
        return line
    changes: dict[str, Any] = {"among": among if line.among is None else tuple(id for id in line.among if id in among)}
    # A secret roll cannot be revised, since the revision's card would show it.
    return replace(line, **changes | ({"remembered": False} if isinstance(line, Roll) else {}))


def unseen_readers(world: World[Any], whom: InEntry) -> Among:
    """Besides the GM, only its own player reads what befalls an unseen target."""
    return (whom.target,) if whom.target and not world[whom.target].npc else ()


def secret_readers(command: Command, result: Result) -> Among:
    """Who reads the lines of a secret tag inside an entry."""
    if result.hidden:
        return result.readers
    if command.has(BLIND) or command.has(HIDDEN):
        return (*result.readers, *filter(None, [command.actor_id] * (not command.has(BLIND))))
    return None


@dataclass
class CountedDice:
    dice: Dice
    drawn: list[tuple[int, int]] = field(default_factory=list)  # sides and face

    def roll(self, sides: int) -> int:
        self.drawn.append((sides, face := self.dice.roll(sides)))
        return face


@dataclass
class Run:
    """One use of an entry in progress: the world so far, and the pieces of its card."""

    world: World[Any]
    # The tag that set it off.
    cause: Command
    dice: CountedDice
    gist: list[Note] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    damage: int | None = None
    # With many targets, what befalls each goes inside the card and not on its one line.
    brief: bool = False
    played: int = 0

    @classmethod
    def start(cls, world: World[Any], cause: Command, dice: Dice) -> "Run":
        return cls(world, cause, CountedDice(dice))

    def tell(self, notes: Iterable[Note]) -> None:
        (self.lines if self.brief else self.gist).extend(notes)

    def play(self, script: str, whom: InEntry, among: Among = None) -> None:
        self.play_for_each(script, [whom], among=among)

    def play_for_each(
        self, script: str, whoms: Sequence[InEntry], roll: Mapping[str, int] | None = None, among: Among = None
    ) -> None:
        """A tag runs for each target if it names the target, and otherwise once.

        One that cannot apply has no effect, and only the GM is told why.
        """
        due = [(tag, whom) for tag in tags_in(script) for whom in (whoms if names_target(tag) else whoms[:1])]
        for written, whom in due:
            tag, proviso = with_proviso(written)
            if proviso and not formulas.parse(proviso).value(bearing.lookup(self.world, whom.user, whom.target, roll)):
                continue
            readers = unseen_readers(self.world, whom) if whom.unseen else among
            try:
                command = self.inherited(read_in_entry(self.world, tag, whom, roll), readers)
            except Refused as error:
                self._skip(tag, error.refusal)
                continue
            if reason := check(self.world, command) or self.lacks_dice(command):
                self._skip(tag, reason)
            else:
                self._resolve(command, sheets_read(tag, whom), readers)

    def inherited(self, command: Command, among: Among = None) -> Command:
        """With a key of its own, the secrecy of its cause, and no regard for whose turn it is."""
        self.played += 1
        key = digest_of(f"{self.cause.key} {self.played}", KEY_LENGTH)
        able = not command.actor_id or self.world.system.can_act(self.world[command.actor_id])
        values = {**command.values, FORCE: (True,)} if able else command.values
        readers = self.cause.witnesses
        if among is not None:
            readers = frozenset(among) & readers if self.cause.secret else frozenset(among)
        in_secret = self.cause.secret or among is not None
        return replace(command, key=key, values=values, answers=True, in_secret=in_secret, readers=readers)

    def lacks_dice(self, command: Command) -> Refusal | None:
        """Judged by the fewest dice that it can draw, so that no die falls in vain."""
        if (drawn := len(self.dice.drawn)) < limits.DICE_A_USE // 2:
            return None
        command.verb.resolve(self.world, command, trial := CountedDice(LowDice()))
        too_many = trial.drawn and drawn + len(trial.drawn) > limits.DICE_A_USE
        return Refusal("entry.too_many_dice", {"limit": limits.DICE_A_USE}) if too_many else None

    def _skip(self, tag: str, reason: Refusal) -> None:
        self.lines.append(note("entry.no_effect", sight=Sight.GM, tag=tag, reason=reason))

    def _resolve(self, command: Command, sources: tuple[str, ...], among: Among) -> None:
        before = self.world
        self.world, result = command.verb.resolve(before, command, self.dice)
        if command.actor_id and command.verb.key != "pass" and (fighter := before.fighter(command.actor_id)):
            self.world = self.world.acted(fighter.id, fighter.acted)
        about, own = _only_subject(command), secret_readers(command, result)

        def told(said: Note) -> Note:
            # Tied to its character, so that a reader who does not know of that one gets nothing.
            said = replace(said, about=about) if not said.about and said.sight is Sight.ALL else said
            return narrowed(narrowed(said, own), among)

        def guarded(said: Note) -> Note:
            return replace(said, sources=sources) if _has_figures(said) else said

        summary = [told(guarded(said)) for said in (result.title, *result.gist)]
        self.tell(summary[1:] if _is_untold(command, result) else _joined(summary))
        for line in result.lines:
            if isinstance(line, Roll):
                line = with_owner(replace(line, purpose=line.purpose or command.label or _titled(command)), sources)
            self.lines.append(narrowed(narrowed(line, own), among))
        self.offers += result.offers
        self.damage = self.damage if result.figures.damage is None else result.figures.damage


def _is_untold(command: Command, result: Result) -> bool:
    """Whether its title says nothing that the rest of the result does not."""
    tells_the_wound = command.verb.key == "damage" and any(said.code == "takes" for said in result.gist[:1])
    return tells_the_wound or result.title.code in ("condition", "condition.ends", "spend")


def _joined(notes: list[Note]) -> list[Note]:
    """A title and its first figure as one phrase, if the same readers get both: "Damage to Luis: 3 lethal"."""
    if len(notes) < 2 or replace(notes[1], code=notes[0].code, params=notes[0].params) != notes[0]:
        return notes
    return [replace(notes[0], code="entry.effect", params={"title": notes[0], "what": notes[1]}), *notes[2:]]


def _titled(command: Command) -> Words:
    return Words(command.verb.words.es.capitalize(), command.verb.words.en.capitalize())


def _has_figures(said: Note) -> bool:
    return any(sign.isdigit() for value in said.params.values() for sign in _text_of(value))


def _text_of(value: Any) -> str:
    if isinstance(value, tuple):
        return "".join(map(_text_of, value))
    return value.es if isinstance(value, Words) else str(value) if isinstance(value, int | str) else ""


def with_owner(roll: Roll, sources: tuple[str, ...]) -> Roll:
    """A roll whose bare numbers were read from a sheet shows them only to those who see that sheet's scores."""
    if not sources:
        return roll
    # Someone else's sheet is the likelier to be closed.
    owner = next((id for id in sources if id != roll.roller), sources[0])
    parts = tuple(part if part.name or part.owner else replace(part, owner=owner) for part in roll.parts)
    if roll.formula and not parts:  # plain dice, whose numbers are in the formula
        parts = (Part(f"{roll.formula}:", roll.total or 0, owner, private=True, from_dice=True),)
        roll = replace(roll, formula="")
    goal = roll.difficulty
    return replace(roll, parts=parts, difficulty=goal and replace(goal, owner=goal.owner or owner))


def _only_subject(command: Command) -> str | None:
    subject = command.subject
    if isinstance(subject, Group) and len(subject.named) == 1 and not subject.everyone:
        return subject.named[0].id
    return subject.id if isinstance(subject, Named) else None
