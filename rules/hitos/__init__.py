"""Hitos: three dice, aspects and Drama, sanity and degeneration."""

from dataclasses import replace
from functools import partial

from rules import reach
from rules.common import moving
from rules.common.counters import REGAIN_COUNTER, SPEND_COUNTER, experience_verb
from rules.common.fights import FightVerbs
from rules.common.requests import request_verb
from rules.common.time import time_verb
from rules.effects import with_book
from rules.hitos.arcane import ARCANE, NO_WITNESSES, WITNESSES
from rules.hitos.aspects import REFUSE, USE_ASPECT
from rules.hitos.care import CARE
from rules.hitos.checks import CHECK, NOTICING, PLAIN, TEAMWORK
from rules.hitos.combat import STRIKE, Fights, unharmed, why_down
from rules.hitos.degeneration import DEGENERATE
from rules.hitos.drama import GRANT_DRAMA, SESSION
from rules.hitos.harm import HARM, MEND
from rules.hitos.news import new_states
from rules.hitos.odds import odds
from rules.hitos.prognosis import prognosis
from rules.hitos.reactions import reactions
from rules.hitos.recovery import rest
from rules.hitos.risks import doubt_rest, last_risk, warn_of_rest
from rules.hitos.rolling import is_test, state_penalty, waiting_help
from rules.hitos.rulebook import Rulebook, scores
from rules.hitos.sanity import TERROR
from rules.hitos.scores import speed_of
from rules.hitos.tracks import Side, Stage
from rules.hitos.traits import STANDARD
from rules.modifiers import UNMODIFIED, bearing_modifiers, given
from rules.system import System
from rules.words import Words
from rules.world import Switch

FIGHTS = Fights()

SYSTEM = System(
    key="hitos",
    name=Words("Hitos", "Hitos"),
    verbs=with_book(
        (
            PLAIN,
            CHECK,
            USE_ASPECT,
            REFUSE,
            STRIKE,
            *moving.VERBS,
            TEAMWORK,
            ARCANE,
            *CARE,
            *FightVerbs(FIGHTS).verbs(),
            request_verb(
                Words("pedir todos, Intelecto + Percepción, dif 15", "request all, Intellect + Perception, dc 15")
            ),
            TERROR,
            HARM,
            MEND,
            replace(
                time_verb(rest, partial(new_states, points=True), prognosis), doubt=doubt_rest, warning=warn_of_rest
            ),
            DEGENERATE,
            GRANT_DRAMA,
            SESSION,
            experience_verb(stops_at_zero=True),
            SPEND_COUNTER,
            REGAIN_COUNTER,
        ),
        CHECK,
        for_spells=(WITNESSES, NO_WITNESSES),
    ),
    check=CHECK,
    notice=NOTICING,
    switches=(
        Switch("initiative_order", "ascending", choices=("ascending", "descending")),
        Switch("strict_order", False),
        Switch("default_difficulty", 15, bounds=(1, 100)),
        Switch("mind_rest_days", 3, bounds=(0, 365)),
        Switch("exhausts_per_session", 0, bounds=(0, 100)),
        Switch("cult_points", 20, bounds=(4, 40)),
    ),
    is_dead=lambda character: character.sheet.dead,
    can_act=lambda character: not character.sheet.down,
    why_down=why_down,
    odds=odds,
    fights=FIGHTS,
    book=Rulebook(),
    scores=scores,
    trait_name=lambda key: STANDARD[key].name if key in STANDARD else key,
    modifier_sources=(given, reach.cover, state_penalty, bearing_modifiers, waiting_help),
    wounds_lower=lambda roll: roll.purpose not in UNMODIFIED and not is_test(roll),
    is_test=is_test,
    unharmed=unharmed,
    is_hurt=lambda character: character.sheet.stage(Side.BODY) is not Stage.WHOLE,
    speed=speed_of,
    is_lost=lambda character: character.sheet.mind.ended,
    is_dying=lambda character: character.sheet.stage(Side.BODY) is Stage.CRISIS,
    is_crazed=lambda character: character.sheet.stage(Side.MIND) is Stage.CRISIS,
    last_risk=last_risk,
    remembers_rolls=True,
    reactions=reactions,
)
