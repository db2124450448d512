"""Checking a change to the rulebook before it is saved, and wording what is wrong with it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.html import escape, format_html
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from characters.adapter import adapter_for
from characters.casting import create_from_cast, in_words, thrown_away
from characters.rehearsal import CastError
from characters.roster import Roster
from posts.wording import Wording, as_text
from rulebook import labels
from rulebook.labels import localized
from rulebook.mentions import named_by
from rulebook.plans import Plan, clashing
from rulebook.sections import sections_of
from rules import limits
from rules.book import BadBook, Creature, Mistake
from rules.effects.checking import mistakes_in
from rules.refusals import refusal
from rules.words import spellings


@dataclass(frozen=True)
class Problem:
    """A mistake, with its cause in words. `kind`, `entry` and `field` are empty when it is not in one."""

    kind: str
    entry: str
    field: str
    cause: str  # HTML

    @property
    def html(self) -> str:
        noun = labels.KINDS[self.kind].one if self.kind in labels.KINDS else self.kind
        whose = _("%(kind)s “%(name)s”") % {"kind": noun, "name": self.entry} if self.entry else noun
        place = " · ".join(filter(None, (str(whose), self.field and labels.field_label(self.field))))
        return format_html("<b>{}:</b> {}", place, self.cause) if place else self.cause


class Mistaken(Exception):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(" ".join(as_text(problem.html) for problem in self.problems[:10]))


def worded(viewer: Viewer, mistakes: Iterable[Mistake]) -> list[Problem]:
    wording = Wording(Roster.of(viewer))
    return [Problem(one.kind, one.entry, one.field, wording.refusal(one.cause)) for one in mistakes]


def check(viewer: Viewer, plan: Plan) -> None:
    """Raises Mistaken."""
    if problems := problems_in(viewer, plan):
        raise Mistaken(problems)


def problems_in(viewer: Viewer, plan: Plan) -> list[Problem]:
    campaign, adapter = viewer.campaign, adapter_for(viewer.campaign)
    if plan.added and len(plan.after.entries) > limits.ENTRIES:
        return worded(viewer, [Mistake("", "", "", refusal("book.too_many", limit=limits.ENTRIES))])
    try:
        sections = sections_of(campaign)
        house = sections.house_after(campaign, plan.sections) if plan.sections else adapter.house(campaign.pk)
    except BadBook as error:
        return worded(viewer, error.mistakes)
    clashes = clashing(plan.written, plan.after.entries)
    mistakes = [Mistake(one.kind, spellings(one.name)[0], "name", refusal("book.name_taken")) for one in clashes]
    mistakes += mistakes_in(plan.written, plan.after, adapter.system, house)
    creatures = (entry for entry in plan.written if isinstance(entry, Creature))
    in_sheets = (problem for creature in creatures for problem in _in_sheet(viewer, plan, creature))
    return [*worded(viewer, mistakes), *_left_wanting(plan), *in_sheets]


def _left_wanting(plan: Plan) -> Iterator[Problem]:
    """The entries that stay, and that name one that goes."""
    gone = {entry.key for entry in plan.removed}
    for entry in plan.after.entries if gone else ():
        for needed in named_by(entry, plan.before):
            if needed.key in gone:
                said = _("It needs “%(name)s”, which would be deleted.") % {"name": localized(needed.name)}
                yield Problem(entry.kind, spellings(entry.name)[0], "", escape(said))


def _in_sheet(viewer: Viewer, plan: Plan, creature: Creature) -> Iterator[Problem]:
    if not (whole := _refusal_of(viewer, plan, creature.cast)):
        return
    alone = ((key, _refusal_of(viewer, plan, {key: value})) for key, value in creature.cast.items())
    key, said = next(((key, said) for key, said in alone if said), ("", whole))
    yield Problem(creature.kind, spellings(creature.name)[0], key, escape(said))


def _refusal_of(viewer: Viewer, plan: Plan, cast: Mapping[str, Any]) -> str:
    try:
        with thrown_away():
            if plan.sections:
                sections_of(viewer.campaign).write(viewer.campaign, plan.sections)
            create_from_cast(viewer.campaign, "?", cast, book=plan.after, npc=True)
    except CastError as error:
        return in_words(error)
    return ""
