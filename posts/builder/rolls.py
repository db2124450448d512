"""From what was tapped to a tag, read back by the parser before anyone sees it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from posts import markup
from posts.builder import entries
from posts.builder.context import BuilderContext
from posts.builder.fields import Field, Picks, field_for, first
from posts.builder.fitting import Fields, Fitter
from rules.effects.things import GIVE
from rules.play import DryRun, barred_by_death, dry_run
from rules.refusals import Refusal, Refused, refused
from rules.system import System
from rules.tags.kinds import Number
from rules.tags.names import Names
from rules.tags.reading import read_tag
from rules.tags.verbs import AS, BLIND, FORCE, HIDDEN, LABEL, MODIFIER, Acting, Clause, Command, Verb
from rules.tags.vocabulary import Vocabulary
from rules.tags.who import Someone, Who

SUBJECT = "subject"
# The field for who is asked to roll. A request's other fields are those of the requested verb.
WHOM = "whom"


@dataclass(frozen=True)
class BuiltTag:
    fields: list[Field]
    # The tag's text, with its brackets. Empty until the parser accepts it.
    tag: str = ""
    run: DryRun | None = None
    missing: Field | None = None
    refusal: Refusal | None = None
    # If the tag opens a passage, what closes it.
    closer: str = ""


@dataclass(frozen=True)
class RollForm:
    context: BuilderContext
    verb: Verb
    picks: Picks

    @cached_property
    def asked(self) -> Verb | None:
        """The verb that a request asks for."""
        if not self.verb.passes_on:
            return None
        wanted = self.context.verb(first(self.picks, "asked"))
        return wanted if wanted and wanted.requestable else System.of(self.context.names.world).check

    @property
    def is_passage(self) -> bool:
        return self.verb is System.of(self.context.names.world).notice

    @property
    def takes_actor(self) -> bool:
        return not (self.verb.acting is Acting.NEVER or self.verb.gm_only or isinstance(self.verb.subject, Who))

    @cached_property
    def actor(self) -> str | None:
        if not self.takes_actor:
            return self.context.names.actor_id
        actor = self.context.actor(first(self.picks, "as"))
        if not actor and self.verb.acting is Acting.ALWAYS and self.context.actors:
            world = self.context.names.world
            return min((one.id for one in self.context.actors), key=lambda id: not world.system.can_act(world[id]))
        return actor

    @property
    def fitter(self) -> Fitter:
        world, urgent = self.context.names.world, self.verb.urgent
        return Fitter(world, lambda fields: self._read(self._write(fields, exactly=True)), urgent=urgent)

    def fields(self) -> list[Field]:
        names, verb = self.context.names.acting(self.actor), self.asked or self.verb
        found = []
        if self.asked:
            whom = self._field(WHOM, Who(), names)
            only = whom.picked[0] if len(whom.picked) == 1 and whom.picked[0] in names.world.cast_ids else None
            found, names = [whom], names.acting(only)
        if verb.subject and not (self.asked and isinstance(verb.subject, Who | Someone)):
            found.append(self._field(SUBJECT, verb.subject, names))
        clauses = sorted(
            filter(self._offers, verb.all_clauses), key=lambda clause: (clause is LABEL, not clause.required)
        )
        found += [field for clause in clauses for field in self._fields_of(clause, names)]
        own = slice(1 if self.asked else 0, None)
        found[own] = entries.fitted(verb, found[own], self.context.wording, self.picks)
        return _without_a_sheet(found) if self.takes_actor and not self.actor and not self.asked else found

    def build(self) -> BuiltTag:
        if (
            self.actor
            and self.takes_actor
            and (dead := barred_by_death(self.context.names.world, self.verb, self.actor))
        ):
            return BuiltTag([], refusal=dead)
        shown = self.fitter.narrowed(self.fields())
        fields = _bare_number(shown)
        if missing := next((field for field in fields if field.required and not field.filled), None):
            # Someone in a coma need not fill the form in to be told so.
            reason = self.fitter.completed(shown)[1] if self._is_down else None
            return (
                BuiltTag(shown, refusal=reason)
                if reason and reason.code == "cannot_act"
                else BuiltTag(shown, missing=missing)
            )
        try:
            tag, command = self._tag(fields)
        except Refused as error:
            return BuiltTag(shown, refusal=error.refusal)
        [run] = dry_run(self.context.names.world, [command])
        opener, closer = self._bracketed(tag)
        return BuiltTag(shown, opener, run, refusal=run.refusal, closer=closer)

    @property
    def _is_down(self) -> bool:
        world = self.context.names.world
        return self.actor is not None and not world.system.can_act(world[self.actor])

    def _bracketed(self, tag: str) -> tuple[str, str]:
        if not self.is_passage:
            return f"[{tag}]", ""
        word, _space, argument = tag.partition(" ")
        return f"[{word}={argument}]", f"[/{word}]"

    def _fields_of(self, clause: Clause[Any], names: Names[Any]) -> Iterator[Field]:
        """Amounts of several kinds add up, so each one that is answered brings another."""
        field = self._field(clause.key, clause, names)
        yield field
        for number in range(2, len(field.options) + 1) if clause.repeats and field.widget == "amount" else ():
            more = self._field(f"{clause.key}-{number}", clause, names)
            if (field.filled and field.picked) or more.filled:
                yield replace(more, title=_("And also"), help="", again=True)
            field = more

    def _field(self, name: str, about: Any, names: Names[Any]) -> Field:
        field = field_for(name, about, names, self.context.wording, self.picks)
        if name == SUBJECT and (self.verb.gm_only or self.verb is GIVE) and isinstance(about, Someone):
            return replace(field, title=_("To whom") if self.verb is GIVE else _("Who"))
        return replace(field, title=_("Who rolls")) if name == WHOM else field

    def _offers(self, clause: Clause[Any]) -> bool:
        if clause is AS or (clause.gm_only and not self.context.names.author.gm):
            return False
        if not System.of(self.context.names.world).has_use_for(self.asked or self.verb, clause):
            return False
        if clause.needs_map and not self.context.names.world.board:
            return False
        if self.is_passage:
            return clause not in (HIDDEN, BLIND, FORCE)
        players_own = clause.in_answers and not clause.usual
        return not self.asked or not (players_own or clause is FORCE or clause in self.verb.withholds)

    def _tag(self, fields: Fields) -> tuple[str, Command]:
        """The tag as a person would write it, or with ids and quotes if a name would otherwise be misread."""
        natural, exact = self._write(fields), self._write(fields, exactly=True)
        command = self._read(exact)
        for tag in (natural, exact):
            try:
                # What a request passes on is text, which differs even where it means the same.
                read = self._read(tag)
                same = read.subject == command.subject if self.asked else read == command
                if same and self._stands_as_a_tag(tag):
                    return tag, read
            except Refused:
                continue
        raise refused("builder.unwritable")

    def _stands_as_a_tag(self, tag: str) -> bool:
        written = markup.parse("".join(self._bracketed(tag)), Vocabulary(System.of(self.context.names.world).verbs))
        if self.is_passage:
            return [found.argument for found in written.passages] == [tag.partition(" ")[2]]
        return [found.text for found in written.tags] == [tag]

    def _read(self, tag: str) -> Command:
        command = read_tag(tag, self.context.names, (self.verb,) if self.is_passage else None)
        if command.verb is not self.verb:
            raise refused("builder.unwritable")
        return command

    def _write(self, fields: Fields, *, exactly: bool = False) -> str:
        language, names = self.context.language, self.context.names
        pieces = {field.name: field.piece(language, exactly=exactly) for field in fields if field.filled}
        if self.actor != names.actor_id and self.actor:
            actor = field_for(AS.key, AS, names, self.context.wording, {AS.key: [self.actor]})
            pieces[AS.key] = actor.piece(language, exactly=exactly)
        head = f"{self.verb.words.of(language)} {pieces.pop(WHOM if self.asked else SUBJECT, '')}".strip()
        rest = list(pieces.values())
        if self.asked and self.asked is not System.of(names.world).check:
            rest[:1] = [" ".join([self.asked.words.of(language), *rest[:1]])]
        return ", ".join([head, *rest])


def _without_a_sheet(fields: list[Field]) -> list[Field]:
    """With no character there are no traits, so ask how many dice, if the system takes a bare number."""
    asked = [replace(field, picked=(), typed="1" * (field.name == MODIFIER.key)) for field in fields]
    if _bare_number(asked) is asked:
        return fields
    changes: dict[str, dict[str, Any]] = {SUBJECT: {"options": (), "picked": ()}, MODIFIER.key: {"help": ""}}
    return [
        replace(field, title=_("How many dice"), **changes[field.name]) if field.name in changes else field
        for field in fields
    ]


def _bare_number(fields: list[Field]) -> list[Field]:
    """With no trait picked, the modifier is the whole roll, where the system takes a bare number."""
    by_name = {field.name: field for field in fields}
    subject, modifier = by_name.get(SUBJECT), by_name.get(MODIFIER.key)
    if not subject or subject.widget != "sum" or subject.filled or not modifier or not modifier.filled:
        return fields
    try:
        subject.kind.parse(modifier.typed, subject.names)
    except Refused:
        return fields
    number = replace(subject, kind=Number(), typed=modifier.typed)
    return [number if field is subject else field for field in fields if field is not modifier]
