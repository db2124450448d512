"""`[tirada 2d6 + FUE]`: plain dice, which here may name traits."""

import re
from dataclasses import replace

from rules.common.dice_words import unpack
from rules.common.plain_dice import PLAIN_DICE, doubt_reroll
from rules.custom.kinds import AnyDice, DiceWithTraits, names_a_trait
from rules.custom.sheet import CustomWorld
from rules.dice import Dice
from rules.refusals import Refusal, refusal
from rules.results import Result, Sight
from rules.tags.pieces import split
from rules.tags.verbs import Command
from rules.words import Words, spell

_ASIDE = re.compile(r"(?<=[\w%)]) \(.*")
_CLAUSE = re.compile(
    r" (?:con |with )?(?=(?:(?:dis)?adv(?:antage)?|dis|(?:des)?ventaja)\b)| (?=(?:vs\.?|contra) ?[0-9])", re.IGNORECASE
)


def split_clauses(text: str) -> list[str]:
    """`Sigilo con ventaja vs 15`, typed with no commas."""
    return split(text, _CLAUSE)


def _unpack(text: str) -> list[str]:
    """After a trait, words are part of its name and not a label."""
    return split_clauses(text) if names_a_trait(_ASIDE.sub("", text)) else unpack(text)


def _doubt(world: CustomWorld, command: Command) -> Refusal | None:
    """`Sigilo + 1d4` reads like a check with a die added, and is only that die."""
    typed = command.subject
    if isinstance(typed, DiceWithTraits) and spell(typed.written, "es").startswith(
        spell(typed.parts[0].name or "", "es")
    ):
        return refusal("custom.doubt.plain", formula=typed.written)
    return doubt_reroll(world, command)


def _throw(world: CustomWorld, command: Command, dice: Dice) -> tuple[CustomWorld, Result]:
    world, result = PLAIN_DICE.resolve(world, command, dice)
    if not isinstance(command.subject, DiceWithTraits):
        return world, result
    # The card names the traits, and keeps their values from those who may not see the sheet.
    bonus = f" {command.modifier:+}" if command.modifier else ""
    formula = Words.each(lambda language: spell(command.subject.written, language) + bonus)
    return world, replace(
        result,
        title=replace(result.title, params={"formula": formula}),
        gist=tuple(replace(one, about=command.actor, sight=Sight.SCORES) for one in result.gist),
        lines=(replace(result.rolls[0], parts=command.subject.parts),),
    )


PLAIN = replace(PLAIN_DICE, subject=AnyDice(), unpack=_unpack, resolve=_throw, doubt=_doubt)
