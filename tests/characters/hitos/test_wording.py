"""Every code that the engine can give has words."""

import ast
import re
from pathlib import Path

from characters.hitos.adapter import ADAPTER
from posts.wording import effects, help, notes, refusals
from rules import hitos
from rules.hitos.care import CARE
from rules.hitos.tracks import Side

ENGINE = Path(hitos.__file__).parent
# The codes that are put together while running.
COMPOSED = {
    *(f"hitos.{change}.{side}" for change in ("loses", "regains") for side in Side),
    *(f"hitos.{verb.key}" for verb in CARE),
    "hitos.offer.favour.exhaust",
    "hitos.offer.against.exhaust",
}


def nodes():
    return [node for file in ENGINE.glob("*.py") for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]


def test_every_code_has_wording():
    texts = {node.value for node in nodes() if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    codes = {text for text in texts if re.fullmatch(r"hitos(\.\w+)+", text)}
    assert len(codes) > 80
    assert (codes | COMPOSED) - ADAPTER.refusals.keys() - ADAPTER.notes.keys() == set()


def test_every_phrase_is_given_the_parameters_that_it_names():
    shared_and_own = {
        "note": notes.NOTES | effects.NOTES | ADAPTER.notes,
        "refusal": refusals.REFUSALS | effects.REFUSALS | ADAPTER.refusals,
    }
    phrases = shared_and_own | {"refused": shared_and_own["refusal"]}
    calls = [node for node in nodes() if isinstance(node, ast.Call) and getattr(node.func, "id", "") in phrases]
    plain = [call for call in calls if isinstance(call.args[0], ast.Constant) and all(k.arg for k in call.keywords)]
    assert len(plain) > 80
    for call in plain:
        phrase = phrases[call.func.id][call.args[0].value]
        given = {keyword.arg for keyword in call.keywords} | ({"who"} if len(call.args) > 1 else set())
        assert callable(phrase) or set(re.findall(r"%\((\w+)\)", str(phrase))) <= given, call.args[0].value


def test_every_verb_clause_and_switch_is_explained():
    verbs = (*ADAPTER.system.verbs, ADAPTER.system.notice)
    assert {verb.key for verb in verbs} <= help.VERBS.keys() | ADAPTER.verb_help.keys()
    assert {
        clause.key for verb in verbs for clause in verb.all_clauses
    } <= help.CLAUSES.keys() | ADAPTER.clause_help.keys()
    assert {switch.key for switch in ADAPTER.system.switches} == ADAPTER.switches.keys()
