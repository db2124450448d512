"""Parsing the text inside a tag's brackets into a Command."""

import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rules import limits
from rules.refusals import Refused, refused
from rules.results import Ref
from rules.tags.kinds import Flag
from rules.tags.names import Names, exact, nearest
from rules.tags.pieces import QUOTED, find, has_loose_quote, is_quoted, split
from rules.tags.secrecy import hiding_label, spell_out
from rules.tags.verbs import (
    AS,
    BLIND,
    HIDDEN,
    LABEL,
    MODIFIER,
    SECRET_DIFFICULTY,
    Acting,
    Clause,
    Command,
    TagRules,
    Verb,
)
from rules.tags.vocabulary import Vocabulary, after_keyword
from rules.tags.who import Group, Who, list_items
from rules.text import composed, fold

_SPACE = re.compile(" ")
_SIGNED_NUMBER = re.compile(r"[+\-−–—‑] ?[0-9]")
# After these, a signed number cannot be part of the value.
_NO_NUMBERS = ("one", "many", "flag")


def read_tag(inside: str, names: Names[Any], verbs: tuple[Verb, ...] | None = None) -> Command:
    """Raises Refused. `names.actor` is the character that the post is written as."""
    if len(inside) > limits.TAG_LENGTH:
        raise refused("tag.length_limit", limit=limits.TAG_LENGTH)
    found = Vocabulary(verbs or TagRules.of(names.world).verbs).find(inside)
    if not found:
        raise refused("tag.no_verb", typed=composed(inside))
    verb, rest = found
    if verb.gm_only and not names.author.gm:
        raise refused("tag.gm_only", word=verb.words)
    if has_loose_quote(rest):
        raise refused("tag.unclosed_quote")
    try:
        command = _command(verb, rest, names)
    except Refused as error:
        command = _with_leading_hidden(verb, rest, names, error)
    if not command.secret and (word := hiding_label(command.label)):
        raise refused("tag.secret_label", label=command.label, word=word)
    return command


def _with_leading_hidden(verb: Verb, rest: str, names: Names[Any], error: Refused) -> Command:
    """`[tirada oculta 2d6]`. It is tried last, since a name may begin with the same word."""
    for words in (HIDDEN.words, BLIND.words):
        if words and (after := after_keyword(rest, words)):
            with suppress(Refused):
                return _command(verb, f"{after.removeprefix(',').removeprefix('de ')}, {words.es}", names)
    raise error


def _command(verb: Verb, rest: str, names: Names[Any]) -> Command:
    pieces = split(rest)
    if verb.unpack:
        pieces[:1] = verb.unpack(pieces[0])
    if names.author.gm and (verb.passes_on or SECRET_DIFFICULTY in verb.clauses):
        pieces = spell_out(pieces)
    return _Parser(verb, _acting(verb, pieces, names)).read(pieces)


def _acting(verb: Verb, pieces: list[str], names: Names[Any]) -> Names[Any]:
    """`como` is read first, because every other name depends on whose sheet it is."""
    assert AS.words
    for piece in pieces[1:] if verb.subject else pieces:
        if (name := after_keyword(piece, AS.words)) and not exact(piece, [(n.name, n) for n in names.cast]):
            return names.acting(_controlled(AS.kind.parse(name, names).id, names))
    return names


def _controlled(id: str, names: Names[Any]) -> str:
    if not names.author.controls(id):
        raise refused("actor.not_yours", who=Ref(id))
    return id


@dataclass
class _Parser:
    verb: Verb
    names: Names[Any]
    subject: Any = None
    values: dict[Clause[Any], tuple[Any, ...]] = field(default_factory=dict)
    rest: list[str] = field(default_factory=list)
    left: deque[str] = field(default_factory=deque)
    # The list of names that the next piece may carry on: a clause's, or the subject's.
    open_list: Clause[Any] | Verb | None = None

    def read(self, pieces: list[str]) -> Command:
        if self.verb.acting is Acting.ALWAYS and not self.names.actor_id:
            raise refused("actor.needed", word=self.verb.words)
        subject = pieces.pop(0) if self.verb.subject else ""
        self.left.extend(piece for piece in pieces if piece)
        if self.verb.subject:
            self._take(subject, self._read_subject)
        while self.left:
            self._take(self.left.popleft(), self._read_piece)
        if missing := self._missing():
            raise refused("tag.missing_clause", clause=missing[0].words or missing[0].kind.expected)
        actor = None if self.verb.acting is Acting.NEVER else self.names.actor_id
        return Command(self.verb, self.names.author, actor, self.subject, self.values, tuple(self.rest))

    def _missing(self) -> list[Clause[Any]]:
        return [clause for clause in self.verb.clauses if clause.required and clause not in self.values]

    def _take(self, piece: str, read: Callable[[str], None]) -> None:
        """Whole names are tried first; failing that, a comma may have been left out before a clause."""
        try:
            return read(piece)
        except Refused as whole:
            error = whole
        for cut in self._cuts(piece, subject=read == self._read_subject):
            try:
                read(piece[:cut].strip())
            except Refused as head:
                error = head if head.refusal.code.startswith("name.") else error
            else:
                return self.left.appendleft(piece[cut:])
        raise error

    def _cuts(self, piece: str, *, subject: bool) -> list[int]:
        """The places where a clause may begin, the last first."""
        passed_on = [verb for verb in TagRules.of(self.names.world).verbs if verb.requestable and self.verb.passes_on]
        clauses = [clause for verb in (self.verb, *passed_on) for clause in verb.all_clauses]
        # Not `como`, which had to be known before anything was read.
        keywords = {clause.words for clause in clauses if clause.words and clause is not AS}
        cuts = [
            space.end()
            for space in find(_SPACE, piece)
            if QUOTED.fullmatch(tail := piece[space.end() :])
            or any(after_keyword(tail, words) is not None for words in keywords)
        ]
        kinds = [self.verb.subject] if subject else [clause.kind for clause, _ in self._candidates(piece)]
        if all(kind and kind.widget in _NO_NUMBERS for kind in kinds):
            cuts += [sign.start() for sign in find(_SIGNED_NUMBER, piece) if sign.start()]
        return sorted(cuts, reverse=True)

    def _read_subject(self, text: str) -> None:
        assert self.verb.subject
        if not text:
            raise refused("tag.missing", expected=self.verb.subject.expected)
        self.subject = self.verb.subject.parse(text, self.names)
        self.open_list = self.verb if isinstance(self.verb.subject, Who) else None

    def _read_piece(self, piece: str) -> None:
        if self._names_only(piece) and (self.left or not self._missing()):
            return self._carry_on(piece)
        errors = []
        for clause, text in self._candidates(piece):
            try:
                value = clause.kind.parse(text, self.names)
            except Refused as error:
                errors.append(error)
            else:
                return self._keep(clause, value)
        if self.verb.passes_on and not self._missing():
            return self.rest.append(piece)
        if self.open_list and not self._is_stray_number(piece):
            try:
                return self._carry_on(piece)
            except Refused as error:
                if error.refusal.code in ("name.ambiguous", "name.absent"):
                    raise
        if errors and self.names.entry and self._missing():
            raise errors[0]  # a name from a sheet, such as Maná, may also be another verb's clause
        raise self._misplaced(piece) or (errors[0] if errors else self._unknown(piece))

    def _candidates(self, piece: str) -> list[tuple[Clause[Any], str]]:
        """The clauses that this may be, likeliest first, each with its value's text."""
        clauses = self.verb.all_clauses
        if is_quoted(piece):
            return [(clause, piece) for clause in self._missing() if not clause.words] + [(LABEL, piece)]
        if MODIFIER in clauses and fold(piece).startswith(("+", "-")):
            return [(MODIFIER, piece)]
        found = [(clause, text) for clause in clauses if (text := _value_of(clause, piece)) is not None]
        found.sort(key=lambda candidate: len(candidate[1]))
        plain = [clause for clause in clauses if not clause.words and clause not in (LABEL, MODIFIER)]
        return found + [(clause, piece) for clause in plain if clause.repeats or clause not in self.values]

    def _keep(self, clause: Clause[Any], value: Any) -> None:
        name = clause.words or clause.kind.expected
        if clause.gm_only and not self.names.author.gm:
            raise refused("tag.gm_only", word=name)
        if clause in self.values and clause in (HIDDEN, BLIND, SECRET_DIFFICULTY):
            return
        if clause in self.values and not clause.repeats:
            raise refused("tag.twice", clause=name)
        self.values[clause] = (*self.values.get(clause, ()), value)
        self.open_list = clause if isinstance(clause.kind, Who) else None

    def _names_only(self, piece: str) -> bool:
        cast = self.names.cast
        options = [(named.name, named) for named in cast]
        return bool(self.open_list) and all(exact(item, options) for item in list_items(piece, cast))

    def _is_stray_number(self, piece: str) -> bool:
        """A number is a name only in `Matón 1, 2 y 3`, and only where the verb takes no number of its own."""
        if not any(re.fullmatch(r"[\W\d]+", item) for item in list_items(piece, self.names.cast)[:1]):
            return False
        takes_values = any(not clause.words for clause in self.verb.clauses if clause is not MODIFIER)
        return takes_values or not any(named.name[-1:].isdigit() for named in self._listed().named[-1:])

    def _listed(self) -> Group:
        group: Group = self.values[self.open_list][-1] if isinstance(self.open_list, Clause) else self.subject
        return group

    def _carry_on(self, piece: str) -> None:
        group = self._listed() + Who().parse(f", {piece}", self.names)
        if isinstance(self.open_list, Clause):
            self.values[self.open_list] = (group,)
        else:
            self.subject = group

    def _misplaced(self, piece: str) -> Refused | None:
        """A clause of this system that this verb does not take."""
        if any(_value_of(clause, piece) is not None for clause in self.verb.all_clauses):
            return None
        for verb in TagRules.of(self.names.world).verbs:
            for clause in verb.clauses:
                if clause.words and _value_of(clause, piece) is not None:
                    return refused("tag.misplaced", clause=clause.words, word=self.verb.words)
        return None

    def _unknown(self, piece: str) -> Refused:
        usable = [clause for clause in self.verb.all_clauses if self.names.author.gm or not clause.gm_only]
        keywords = tuple(clause.words for clause in usable if clause.words)
        # A number alone has lost its keyword.
        counted = [one.words for one in usable if one.words and one.kind.widget == "number" and piece.isdigit()]
        close = counted[0] if counted else nearest(piece.partition(" ")[0], keywords)
        return refused("tag.unknown_clause", typed=piece, word=self.verb.words, nearest=close, clauses=keywords)


def _value_of(clause: Clause[Any], piece: str) -> str | None:
    """The text of the clause's value, if the piece opens with its keyword."""
    if clause.bare and (match := re.fullmatch(clause.bare, fold(piece))):
        return match[1]
    text = after_keyword(piece, clause.words) if clause.words else None
    return None if text and isinstance(clause.kind, Flag) else text
