"""`[tirada 2d6 + FUE]`: plain dice, which here may name traits."""

import re
from dataclasses import replace

from rules.common.plain_dice import PLAIN_DICE
from rules.custom.kinds import AnyDice, DiceWithTraits, names_a_trait
from rules.custom.sheet import CustomWorld
from rules.dice import Dice
from rules.results import Result, Sight
from rules.tags.verbs import Command
from rules.words import Words, spell

_ASIDE = re.compile(r"(?<=[\w%)]) \(.*")
_CLAUSE = re.compile(
    r" (?=(?:vs\.?|contra) ?[0-9]|(?:con |with )?(?:(?:dis)?adv(?:antage)?|dis|(?:des)?ventaja)\b)", re.I
)


def _unpack(text: str) -> list[str]:
    """After a trait, words are part of its name and not a label."""
    assert PLAIN_DICE.unpack
    if not names_a_trait(_ASIDE.sub("", text)):
        return PLAIN_DICE.unpack(text)
    return [
        piece.removesuffix(" con").removesuffix(" with")
        for piece in _CLAUSE.split(text)
        if piece not in ("con", "with")
    ]


def _throw(world: CustomWorld, command: Command, dice: Dice) -> tuple[CustomWorld, Result]:
    world, result = PLAIN_DICE.resolve(world, command, dice)
    if not isinstance(command.subject, DiceWithTraits):
        return world, result
    # The card names the traits, and keeps their values from those who may not see the sheet.
    bonus = f" {command.modifier:+}" if command.modifier else ""
    written = Words(*(spell(command.subject.written, language) + bonus for language in ("es", "en")))
    return world, replace(
        result,
        title=replace(result.title, params={"formula": written}),
        gist=tuple(replace(one, about=command.actor, sight=Sight.SCORES) for one in result.gist),
        lines=(replace(result.rolls[0], parts=command.subject.parts),),
    )


PLAIN = replace(PLAIN_DICE, subject=AnyDice(), unpack=_unpack, resolve=_throw)
