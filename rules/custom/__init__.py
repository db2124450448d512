"""A game of one's own: the campaign's rulebook describes its sheet and its check."""

from dataclasses import replace
from functools import lru_cache, partial

from rules.common import moving
from rules.common.counters import experience_verb
from rules.common.requests import request_verb
from rules.common.time import time_verb
from rules.custom import book, fights, points
from rules.custom.attacks import STRIKE
from rules.custom.checks import CHECK, NOTICING, cover
from rules.custom.dice import PLAIN
from rules.custom.game import Game
from rules.custom.odds import odds
from rules.custom.sheet import is_down, unharmed
from rules.effects import with_book
from rules.modifiers import bearing_modifiers, given
from rules.results import note
from rules.system import System
from rules.words import Words
from rules.world import Switch

_OWN_VERBS = (
    PLAIN,
    CHECK,
    STRIKE,
    request_verb(Words("pedir todos, Percepción, dif 15", "request all, Perception, difficulty 15")),
    *fights.VERBS,
    *moving.VERBS,
    points.HARM,
    points.MEND,
    points.SPEND,
    points.REGAIN,
    time_verb(points.rest, prognosis=points.prognosis),
    experience_verb(stops_at_zero=True),
)

SYSTEM = System(
    key="custom",
    name=Words("Juego propio", "Your own game"),
    verbs=with_book(_OWN_VERBS, CHECK, requestable=True),
    check=CHECK,
    notice=NOTICING,
    switches=(Switch("strict_order", False),),
    can_act=lambda character: not is_down(character),
    why_down=lambda character: note("custom.condition.down", character.id),
    fights=fights.FIGHTS,
    modifier_sources=(given, cover, bearing_modifiers),
    scores=book.scores,
    is_defense=book.is_defense,
    book=book.CustomBook(),
    unharmed=unharmed,
    speed=book.speed,
    is_hurt=lambda character: unharmed(character) != character,
)
_NEED_HEALTH = frozenset({"damage", "heal"})
_NEED_A_SHEET = _NEED_HEALTH | {"check", "notice", "attack", "spend", "regain", "xp"}


@lru_cache(maxsize=64)
def system_of(game: Game) -> System:
    """The system as one game plays it."""
    if game.free_form:
        return replace(SYSTEM, check=PLAIN, unlisted=_NEED_A_SHEET, posting_acts=True)
    unlisted = frozenset() if game.health else _NEED_HEALTH
    return replace(SYSTEM, odds=partial(odds, game.check), unlisted=unlisted, has_difficulty=game.check.has_difficulty)
