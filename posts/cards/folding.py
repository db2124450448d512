"""Cards side by side in which several of the GM's characters do the same are shown as one, which unfolds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from campaigns.ledger.models import Event
from posts import markup
from posts.cards.display import grave_notes
from posts.cards.render import CardRenderer
from posts.models import Card, Post, Voice
from rules.results import ASIDE, DECLARATION, Ref, Result

# By the title's code, less its system's name and its variant.
_TITLES = {
    "attack": _("%(who)s attack %(target)s"),
    "attacks": _("%(who)s attack %(target)s"),
    "pass": _("%(who)s pass"),
    "dodges": _("%(who)s dodge"),
    "moves": _("%(who)s move towards %(target)s"),
}


@dataclass(frozen=True)
class Deed:
    """What the cards of one fold have in common."""

    kind: str
    target: str | None


@dataclass(frozen=True)
class _Held:
    html: str
    event: Event
    deed: Deed | None
    # What came of it, if it is a declaration.
    sequels: Sequence[Event]

    @property
    def outcome(self) -> Event:
        done = (one for one in self.sequels if _stored(one).get("verb") != ASIDE)
        return next(done, self.event)


class Folds:
    """One post's folds. They are made last, from what the reader was given, so no secret card can split one."""

    def __init__(self, renderer: CardRenderer, post: Post, cards: Sequence[Card]) -> None:
        self.renderer, self.wording = renderer, renderer.wording
        self.active = renderer.folds and post.voice != Voice.NONE and len(cards) > 1
        self.held: dict[str, _Held] = {}

    def hold(self, slot: str, card: Card, html: str, sequels: Sequence[Event]) -> str:
        """The card's HTML, or a placeholder for it if it may be folded."""
        if not self.active or not card.slot or card.quoted or card.event.blind:
            return html
        stored, roster = _stored(card.event), self.wording.roster
        actor, deed = stored.get("actor", ""), _deed(stored)
        if not (roster.knows(actor) and roster.people[actor].npc and (deed or "no_effect" in stored)):
            return html
        self.held[slot] = _Held(html, card.event, deed, sequels)
        return markup.placeholder(slot)

    def put_in(self, html: str) -> str:
        return (
            markup.fill_runs(html, lambda slots: "".join(map(self._html, self._groups(slots)))) if self.held else html
        )

    def _groups(self, slots: list[str]) -> Iterator[list[_Held]]:
        """A blow that came to nothing, since the one before had felled the target, stays with its fellows."""
        group: list[_Held] = []
        for card in (self.held[slot] for slot in slots):
            alike = group and group[0].deed and card.deed in (None, group[0].deed)
            if group and not (alike and card.event.audience_id == group[0].event.audience_id):
                yield group
                group = []
            group.append(card)
        yield group

    def _html(self, group: list[_Held]) -> str:
        actors, cards = dict.fromkeys(_stored(one.event)["actor"] for one in group), "".join(one.html for one in group)
        if len(actors) < 2 or not (deed := group[0].deed):
            return cards
        wording, live = self.wording, self.renderer.live
        outcomes = [one.outcome for one in group]
        standing = [event for event in outcomes if not event.voided_by_id]
        results = [event.result for event in standing]
        names = {"who": wording.word(tuple(map(Ref, actors))), "target": wording.word(Ref(deed.target or ""))}
        # After a revision the count would be of results that no longer hold.
        counted = deed.kind.startswith("attack") and not any(live.revisions.get(event.pk) for event in standing)
        context = {
            "title": _TITLES[deed.kind] % names,
            "gist": [*(self._tally(results, deed) if counted else ()), *self._grave(results)],
            "declared": pgettext("an action", "Declared") if any(one.verb == DECLARATION for one in results) else "",
            "voided": len(outcomes) - len(standing),
            "secret": group[0].event.audience_id is not None,
            "open": any(live.asks_something(event) for event in standing),
            "cards": cards,
        }
        return render_to_string("posts/folded_cards.html", context, using="jinja2").strip()

    def _tally(self, results: Sequence[Result], deed: Deed) -> Iterator[str]:
        rolled = [one.figures for one in results if one.figures.outcome]
        if rolled:
            hits = sum(bool(one.outcome and one.outcome.passed) for one in rolled)
            yield gettext("hits: %(hits)s of %(all)s") % {"hits": hits, "all": len(rolled)}
        damage = sum(one.damage or 0 for one in rolled)
        if damage and self.wording.roster.sees_scores(deed.target or ""):
            yield gettext("damage in all: %(damage)s") % {"damage": damage}

    def _grave(self, results: Sequence[Result]) -> list[str]:
        return list(
            dict.fromkeys(said for one in results for said in grave_notes([*one.gist, *one.lines], self.wording))
        )


def _stored(event: Event) -> dict[str, Any]:
    """The stored form is asked, since loading every result would slow the page."""
    return event.card or {}


def _deed(stored: dict[str, Any]) -> Deed | None:
    title = stored.get("title", {})
    if title.get("code") == "declared":
        title = title["params"]["what"]
    kind = next((part for part in title.get("code", "").split(".") if part in _TITLES), None)
    target = title.get("params", {}).get("target", {}).get("id")
    return Deed(kind, target) if kind and bool(target) == (kind not in ("pass", "dodges")) else None
