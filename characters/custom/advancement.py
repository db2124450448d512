"""Spending experience on a game's numbers, at its own prices if it sets any."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.models import Campaign
from characters.creation.guide import Advancement, Improvement
from characters.custom import storage
from characters.models import Character
from rulebook.labels import localized
from rules.book.formulas import Formula
from rules.custom.game import Sort
from rules.custom.sheet import value_of
from rules.limits import NUMBER
from rules.text import fold

MOST_AT_ONCE = 100


@dataclass(frozen=True)
class _Offer(Improvement):
    # What each further point costs. Empty if the game sets no price.
    prices: tuple[int, ...] = ()


class CustomAdvancement(Advancement):
    def __init__(self, campaign: Campaign) -> None:
        self.game = storage.game_of(campaign.pk)
        self.priced = any(one.cost for one in self.game.fields(Sort.NUMBER))
        if self.priced:
            self.intro = _("Whatever depends on it, such as a counter's maximum, follows by itself.")

    def improvements(self, character: Character) -> Sequence[Improvement]:
        played = storage.numbers_of(character, self.game)

        def price(cost: Formula, rating: int) -> int:
            return max(0, cost.value(lambda it: rating if it.name in ("value", "valor") else value_of(played, it.name)))

        found = []
        for group in self.game.groups:
            for one in (one for one in group.fields if one.sort is Sort.NUMBER and (one.cost or not self.priced)):
                now = value_of(played, one.name)
                most = min(now + MOST_AT_ONCE, NUMBER if one.options.most is None else one.options.most)
                prices = tuple(price(one.cost, rating) for rating in range(now + 1, most + 1) if one.cost)
                found.append(_Offer(one.name, localized(group.name), localized(one.words), now, most, prices=prices))
        return found

    def price(self, improvement: Improvement, rating: int) -> int | None:
        assert isinstance(improvement, _Offer)
        return sum(improvement.prices[: rating - improvement.rating]) if self.priced else None

    def improve(self, character: Character, improvement: Improvement, name: str, rating: int) -> None:
        storage.set_values(character, self.game, {self.game.by_name[fold(improvement.key)]: rating})


ADVANCEMENT = CustomAdvancement
