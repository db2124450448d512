"""Try it: an entry played by two characters of the campaign, with nothing stored."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import Viewer
from campaigns.ledger import stored
from campaigns.ledger.models import Event
from characters.roster import Roster
from characters.sheets import characters_of, load_world
from posts.cards.render import loose_card
from posts.wording import Wording
from posts.writing.forecast import percentage
from rules.book import Being, Book, Condition, Creature, Entry, Table, Usable
from rules.book.scripts import needs_target
from rules.effects.trying import outcomes
from rules.refusals import Refused


class TrialForm(forms.Form):
    user = forms.ChoiceField(label=_("Who uses it"), widget=forms.Select({"class": "form-select"}), required=False)
    target = forms.ChoiceField(label=_("On whom"), widget=forms.Select({"class": "form-select"}), required=False)

    def __init__(self, viewer: Viewer, kind: str, sent: Any) -> None:
        super().__init__(label_suffix="")
        people = sorted((one for one in Roster.of(viewer).people.values() if one.approved), key=lambda one: one.npc)
        self.keys = [one.key for one in people]
        for name, usual in (("user", self.keys[:1]), ("target", self.keys[-1:])):
            self.fields[name].choices = [(one.key, one.name) for one in people]  # type: ignore[attr-defined]
            self.initial[name] = sent.get(name) if sent.get(name) in self.keys else next(iter(usual), None)
        if kind == Condition.kind:
            self.fields["user"].label = gettext("Who bears it")
            del self.fields["target"]


@dataclass(frozen=True)
class Sample:
    heading: str
    odds: str
    card: str


@dataclass(frozen=True)
class Trial:
    samples: tuple[Sample, ...] = ()
    refusal: str = ""


def can_be_tried(kind: str) -> bool:
    """A creature has nobody to be tried on, and a being is tried by its powers."""
    return kind not in (Creature.kind, Being.kind)


def try_entry(viewer: Viewer, book: Book, entry: Entry, form: TrialForm) -> Trial:
    """`book` holds the entry, which need not have been saved."""
    if not form.keys:
        return Trial(refusal=gettext("The campaign has no character to try it with yet."))
    if isinstance(entry, Usable) and not entry.can_be_used:
        return Trial(refusal=gettext("It has only modifiers, which are always on, so there is no use to try."))
    user, target = form.initial["user"], form.initial["target"] if needs_target(entry) else None
    cast = list(characters_of(viewer.campaign.pk, list(filter(None, (user, target)))))
    world, wording = replace(load_world(viewer.campaign, cast), book=book), Wording(Roster.of(viewer))
    try:
        trials = outcomes(world, entry, user, target)
    except Refused as error:
        return Trial(refusal=wording.refusal(error.refusal))
    samples = (
        Sample(
            one.row if isinstance(entry, Table) else "",
            "" if one.chance is None else percentage(one.chance),
            mark_safe(loose_card(Event(kind=Event.Kind.TAG, card=stored.dump_result(one.result)), wording)),
        )
        for one in trials
    )
    return Trial(tuple(samples))
