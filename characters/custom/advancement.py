"""Spending experience on a game's numbers, at its own prices if it sets any."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from campaigns.models import Campaign
from characters.creation.guide import Advancement, Improvement
from characters.custom import storage
from characters.custom.fields import shown
from characters.models import Character
from rules.custom.game import Field, Game, Sort
from rules.custom.reading import FREE_FORM
from rules.custom.sheet import value_of
from rules.limits import NUMBER

MOST_AT_ONCE = 100


@dataclass(frozen=True)
class _Offer(Improvement):
    # What each further point costs. Empty if the game sets no price.
    prices: tuple[int, ...] = ()


class CustomAdvancement(Advancement):
    def __init__(self, game: Game) -> None:
        self.game = game
        self.priced = any(one.cost for one in game.fields(Sort.NUMBER))
        self.intro: StrOrPromise = (
            _("Whatever depends on it, such as a counter's maximum, follows by itself.")
            if self.priced
            else _("These rules set no prices. Propose a change and its cost, and the game master will answer.")
        )

    def of(self, campaign: Campaign) -> Advancement:
        return CustomAdvancement(storage.game_of(campaign.pk))

    def improvements(self, character: Character) -> Sequence[Improvement]:
        played = storage.bare(storage.load([character], self.game)[character.pk])

        def price(one: Field, rating: int) -> int:
            assert one.cost
            return max(
                0, one.cost.value(lambda it: rating if it.name in ("value", "valor") else value_of(played, it.name))
            )

        found = []
        for group in self.game.groups:
            for one in (one for one in group.fields if one.sort is Sort.NUMBER and (one.cost or not self.priced)):
                now = value_of(played, one.name)
                most = min(now + MOST_AT_ONCE, NUMBER if one.options.most is None else one.options.most)
                prices = tuple(price(one, rating) for rating in range(now + 1, most + 1) if one.cost)
                found.append(_Offer(one.name, shown(group.name), shown(one.words), now, most, prices=prices))
        return found

    def price(self, improvement: Improvement, rating: int) -> int | None:
        assert isinstance(improvement, _Offer)
        return sum(improvement.prices[: rating - improvement.rating]) if self.priced else None

    def objection(self, character: Character, improvement: Improvement, name: str) -> None:
        return None

    def improve(self, character: Character, improvement: Improvement, name: str, rating: int) -> None:
        field = self.game.find(improvement.key)
        assert field
        storage.set_values(character, self.game, {field: rating})


ADVANCEMENT = CustomAdvancement(FREE_FORM)
