"""`[pedir Quién, …]`: a tag offered to each player asked, and how it is answered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rules.common.clauses import ROLL, check_all_alive, refs
from rules.common.danger import merge_warnings
from rules.dice import Dice
from rules.refusals import Refusal, Refused, refusal, refused
from rules.results import Offer, Result, Sight, note
from rules.system import System
from rules.tags.kinds import Choice, Kind
from rules.tags.names import Names
from rules.tags.pieces import quote
from rules.tags.reading import read_tag
from rules.tags.verbs import BLIND, HIDDEN, SECRET_DIFFICULTY, Clause, Command, GmVerb, Verb
from rules.tags.vocabulary import Vocabulary
from rules.tags.who import Someone, Versus, Who
from rules.tags.writing import write_tag
from rules.words import Words
from rules.world import Author, World


def _requestable(world: World[Any]) -> tuple[Verb, ...]:
    return tuple(verb for verb in System.of(world).verbs if verb.requestable)


class Asked(Kind[str]):
    """The traits of a check, or another verb with its first piece: `terror miedo`."""

    widget = "sum"
    expected = Words("los rasgos que se tiran", "the traits to roll")

    def parse(self, text: str, names: Names[Any]) -> str:
        verbs = Vocabulary(_requestable(names.world))
        if verbs.opens(text):
            return text
        found = verbs.find(f"{ROLL.es} {text}")
        assert found
        assert found[0].subject
        errors = []
        # It must make sense for someone here; `check` tries it on each of those asked.
        for named in names.cast:
            try:
                found[0].subject.parse(text, names.acting(named.id))
            except Refused as error:
                errors.append(error)
            else:
                return text
        raise errors[0] if errors else refused("nobody")

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        subject = System.of(names.world).check.subject
        return subject.choices(names.acting(None)) if subject else ()


ASKED: Clause[str] = Clause("asked", None, Asked(), required=True)


def _tags(world: World[Any], command: Command) -> dict[str, str]:
    """What each character is asked to roll."""
    head, found = command[ASKED], Vocabulary(_requestable(world)).find(command[ASKED])
    secrecy = [clause.words.es for clause in (HIDDEN, BLIND) if clause.words and command.has(clause)]
    rest = [*command.rest, *secrecy, *([quote(command.label)] if command.label else [])]

    def tag_for(id: str) -> str:
        if found and isinstance(found[0].subject, Who | Someone):
            return ", ".join([f"{found[0].words.es} #{id}, {found[1]}", *rest])
        return ", ".join([head if found else f"{ROLL.es} {head}", *rest])

    return {character.id: tag_for(character.id) for character in command.subject.of(world)}


@dataclass(frozen=True)
class Answer:
    """What one character is asked to roll, as written and as read."""

    id: str
    tag: str
    command: Command

    @cached_property
    def what(self) -> Words:
        return _describe(self.command, told=not self.command.has(SECRET_DIFFICULTY))


def answers(world: World[Any], request: Command) -> Iterator[Answer]:
    """The command that each character is asked to play. Cached, since several steps need it. Raises Refused."""
    for id, tag in _tags(world, request).items():
        known = world.memo.get((Answer, id, tag))
        if not known or known.command.author is not request.author:
            known = world.memo[Answer, id, tag] = Answer(id, tag, read_answer(world, request.author, tag, id))
        yield known


def read_answer(world: World[Any], gm: Author, tag: str, id: str | None, extras: str = "") -> Command:
    """The command that answers an offer, with the clauses that its player added. Raises Refused."""
    names = Names(world, gm, id)
    command = read_tag(tag, names)
    if extras.strip():
        fuller = read_tag(f"{tag}, {extras}", names)
        added = [clause for clause in fuller.values if fuller.all(clause) != command.all(clause)]
        if fuller.subject != command.subject or not all(clause.in_answers for clause in added):
            raise refused("request.extras")
        command = fuller
    return replace(command, answers=True)


def _check(world: World[Any], command: Command) -> Refusal | None:
    if reason := check_all_alive(world, command.subject):
        return reason
    try:
        for answer in (one.command for one in answers(world, command)):
            # Without its comma, the word would hide the answer but not the request.
            if unread := [clause for clause in (HIDDEN, BLIND) if answer.has(clause) and not command.has(clause)]:
                return refusal("request.hidden_comma", word=unread[0].words)
            # Whether they can act is asked when they answer: by then it may have changed.
            if (reason := answer.verb.check(world, answer)) and reason.code != "cannot_act":
                return reason
    except Refused as error:
        return error.refusal
    return None


def _warn(world: World[Any], command: Command) -> Refusal | None:
    """What the answers could cost, as if the GM had written them."""
    found = []
    for answer in () if _check(world, command) else (one.command for one in answers(world, command)):
        if answer.verb.warning and (warning := answer.verb.warning(world, replace(answer, answers=False))):
            found.append(warning)
    return merge_warnings(found)


def _describe(answer: Command, *, told: bool) -> Words:
    """The roll asked for, as its tag, without whom it is for or what the players are not told."""
    quiet = {"label", "hidden", "blind", SECRET_DIFFICULTY.key} | (set() if told else {"difficulty"})
    # An opponent is named as each reader knows it, and its traits are not told.
    quiet |= {clause.key for clause in answer.values if isinstance(clause.kind, Versus)}
    values = {clause: value for clause, value in answer.values.items() if clause.key not in quiet}
    verb = answer.verb
    shown = replace(answer, values=values)
    if isinstance(verb.subject, Who | Someone):
        shown = replace(shown, verb=replace(verb, subject=None))
    # A check goes by its traits, and a power by its name.
    unsaid = verb.words if verb.key == "use" else ROLL
    spelled = (write_tag(shown, language).removeprefix(f"{unsaid.of(language)} ") for language in ("es", "en"))
    if isinstance(verb.subject, Who | Someone):  # "terror (fear)"
        spelled = (f"{tag.replace(', ', ' (', 1)})" if ", " in tag else tag for tag in spelled)
    return Words(next(spelled), next(spelled))


def _ask(world: World[Any], command: Command, dice: Dice) -> tuple[World[Any], Result]:
    asked, lines = list(answers(world, command)), []
    offers = [Offer(one.id, one.tag, note("request.offer", one.id, what=one.what)) for one in asked]
    answer, what = asked[-1].command, asked[-1].what
    if answer.has(SECRET_DIFFICULTY):
        lines.append(note("request.secret", sight=Sight.GM, what=_describe(answer, told=True)))
    title = note("request", targets=refs(world, command.subject), what=what)
    readers = tuple(offer.to for offer in offers if offer.to)
    opponents = (answer[clause][0] for clause in answer.values if isinstance(clause.kind, Versus))
    gist = tuple(note("request.against", opponent.id) for opponent in opponents)
    return world, Result(title, gist, tuple(lines), offers=tuple(offers), readers=readers)


def request_verb(example: Words) -> Verb:
    return GmVerb(
        "request",
        Words("pedir", "request", ("pido", "ask")),
        _check,
        _ask,
        subject=Who(),
        clauses=(ASKED,),
        example=example,
        passes_on=True,
        warning=_warn,
    )
