"""Which options the builder offers. Each is tried against the rules, so the builder repeats none of them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any

from posts.builder.fields import ON, Field
from rules.dice import LowDice
from rules.play import check, play
from rules.refusals import Refusal, Refused, refusal
from rules.results import Result
from rules.tags.verbs import Command
from rules.world import World

Fields = Sequence[Field]
# Enough for every target of a crowded scene.
SAMPLES = 60
NO_TARGET = ("oneself", "dead")
# These refusals blame a guessed answer, so they do not show that the verb is unusable.
BAD_GUESS = (*NO_TARGET, "name.unknown", "name.nearest", "name.ambiguous")


class Fitter:
    def __init__(self, world: World[Any], read: Callable[[Fields], Command], *, urgent: bool = False) -> None:
        """For an `urgent` verb, such as first aid, the only character known to need it is preselected."""
        self.world, self.read, self.urgent = world, read, urgent

    def refusal(self, fields: Fields) -> Refusal | None:
        try:
            return check(self.world, self.read(fields))
        except Refused as error:
            return error.refusal

    def completed(self, fields: Fields) -> tuple[Fields, Refusal | None]:
        """The fields with the missing answers guessed, and the refusal if no guess works."""
        return _most_informative(self._trials(fields))

    def _trials(self, fields: Fields) -> list[tuple[Fields, Refusal | None]]:
        """The first set of guesses that the rules accept, or else all that failed, with their refusals."""
        for wanted in (_needed, _usual):
            # The fuller answers say best what is wrong.
            failures: list[tuple[Fields, Refusal | None]] = []
            for trial in _guesses(fields, wanted):
                if not (reason := self.refusal(trial)):
                    return [(trial, None)]
                failures.append((trial, reason))
        return failures

    def obstacle(self, fields: Fields) -> Refusal | None:
        """Why the verb cannot work at all. With no roll to change, an aspect can still be a narrative one."""
        trials = self._trials(fields)
        reason = _most_informative(trials)[1]
        flags = (field for field in fields if field.widget == "flag" and field.clause and field.clause.usual)
        ways = (trial for flag in flags for trial in _guesses(_with(fields, flag.picking(ON)), _usual))
        if not reason or not all(map(self.refusal, ways)):
            return None
        # What was said of every target should not name the one that happened to be tried first.
        named = {one.params.get("who") for _trial, one in trials if one and one.code == reason.code}
        return refusal("builder.nobody") if len(named) > 1 else reason

    def narrowed(self, fields: Fields) -> list[Field]:
        """The fields without the options that cannot apply. A ticked option stays, so that it can be unticked."""
        sample = self.completed(fields)[0]
        fields = [self._possible(field, sample) for field in fields]
        sample = self.completed(fields)[0]
        fitting = (self._fitting(field, sample) for field in fields)
        return [field for field in fitting if field and (field.required or _can_be_answered(field))]

    def _possible(self, field: Field, sample: Fields) -> Field:
        if field.required and field.widget == "one":
            if field.of_people:
                field = self._options_where(field, sample, lambda reason: not reason or reason.code not in NO_TARGET)
                field = self._suitable(field, sample)
            if len(field.options) == 1:
                return field.picking(field.options[0].value)
        return field

    def _suitable(self, field: Field, sample: Fields) -> Field:
        """Keep the targets that the verb works on, such as the dying. With none, keep all: the rules will say why."""
        # Leaving out a non-player character would tell of wounds that this author has not seen.
        untold = [
            one for one in field.options if self.world[one.value].npc and not field.names.author.may_read(one.value)
        ]
        told = replace(field, options=tuple(one for one in field.options if one not in untold), picked=())
        fitting = self._options_where(told, sample, lambda reason: not reason).options
        if not fitting and not (self.urgent and untold):
            return field
        kept = [one for one in field.options if one in (*fitting, *untold) or one.value in field.picked]
        if not fitting or len(fitting) == len(told.options):
            return replace(field, options=tuple(kept))
        # The verb suits only some targets, so those known to need it come first.
        field = replace(field, options=tuple(sorted(kept, key=lambda one: one not in fitting)))
        return field.picking(fitting[0].value) if self.urgent and len(fitting) == 1 and not field.picked else field

    def _fitting(self, field: Field, sample: Fields) -> Field | None:
        if not field.clause or field.required:
            return field
        if field.widget == "one" and field.clause.in_answers:
            return self._options_where(field, sample, lambda reason: not reason)
        if field.widget != "flag" or field.picked:
            return field
        without, ticked = _with(sample, field), _with(sample, field.picking(ON))
        if self.refusal(ticked):
            # While something else is wrong, there is no telling.
            return field if self.refusal(without) and not field.clause.in_answers else None
        idle = field.clause.in_answers and self._tried(ticked) == self._tried(without)
        return None if idle else field

    def _options_where(self, field: Field, sample: Fields, fits: Callable[[Refusal | None], bool]) -> Field:
        options = (
            option
            for option in field.options
            if option.value in field.picked or fits(self.refusal(_with(sample, field.picking(option.value))))
        )
        return replace(field, options=tuple(options))

    def _tried(self, fields: Fields) -> Result:
        return play(self.world, [self.read(fields)], LowDice())[0].result


def _with(fields: Fields, changed: Field) -> Fields:
    return [changed if field.name == changed.name else field for field in fields]


def _most_informative(trials: list[tuple[Fields, Refusal | None]]) -> tuple[Fields, Refusal | None]:
    """The trial with the rarest refusal: among three "unhurt" and one "stabilise him first", the last helps most."""
    codes = [reason.code if reason else "" for _trial, reason in trials]
    times = Counter(codes)
    return trials[codes.index(min(codes, key=lambda code: (code in BAD_GUESS, times[code])))]


def _guesses(fields: Fields, wanted: Callable[[Field], bool]) -> Iterator[Fields]:
    answers = [list(field.samples()) or [field] if wanted(field) else [field] for field in fields]
    return islice(product(*answers), SAMPLES)


def _needed(field: Field) -> bool:
    return field.required and not field.filled


def _usual(field: Field) -> bool:
    """Some verbs need one of several clauses, or a label."""
    usual = field.clause is not None and field.clause.usual and field.widget == "text"
    return _needed(field) or (usual and not field.filled)


def _can_be_answered(field: Field) -> bool:
    return bool(field.options) or field.is_typed or field.widget == "flag"
