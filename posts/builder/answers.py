"""What may be added to a requested roll."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from posts.builder.fields import Field, Picks, field_for
from posts.builder.fitting import Fields, Fitter
from posts.builder.rolls import BuiltTag
from posts.wording import Wording
from rules.common.requests import read_answer
from rules.play import dry_run
from rules.refusals import Refused
from rules.tags.names import Names
from rules.tags.verbs import Command
from rules.world import World


@dataclass(frozen=True)
class AnswerForm:
    wording: Wording
    world: World[Any]
    tag: str
    # The character asked; None if it is the GM.
    asked: str | None
    picks: Picks

    @cached_property
    def fields(self) -> list[Field]:
        """Raises Refused. The options come from the reader's own names, never the GM's that the offer carries."""
        command = self._read([])
        names = Names(self.world, self.wording.roster.author, command.actor_id)
        open_to_add = (clause for clause in command.verb.clauses if clause.in_answers and not command.has(clause))
        return [field_for(clause.key, clause, names, self.wording, self.picks) for clause in open_to_add]

    def extras(self) -> str:
        """Raises Refused."""
        return self._write(self.fields)

    def build(self) -> BuiltTag:
        shown: list[Field] = []
        try:
            shown = Fitter(self.world, self._read).narrowed(self.fields)
            [run] = dry_run(self.world, [self._read(shown)])
        except Refused as error:
            return BuiltTag(shown, refusal=error.refusal)
        return BuiltTag(shown, run=run, refusal=run.refusal)

    def _write(self, fields: Fields) -> str:
        return ", ".join(field.piece(self.wording.language, exactly=True) for field in fields if field.filled)

    def _read(self, fields: Fields) -> Command:
        return read_answer(self.world, self.wording.roster.gm_author, self.tag, self.asked, self._write(fields))
