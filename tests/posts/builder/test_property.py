"""Whatever is tapped, the tag that comes out means it."""

from random import Random

import pytest
from django.utils import translation

from posts import markup
from posts.builder.context import BuilderContext
from posts.builder.rolls import SUBJECT, WHOM, RollForm
from rules.tags.names import Named
from rules.tags.reading import read_tag
from rules.tags.verbs import LABEL
from rules.tags.vocabulary import Vocabulary
from rules.tags.who import Group
from tests.rules.examples import RULEBOOK
from tests.table import Table

NAMES = ["Ortega y Gasset", "Pérez, hijo", 'El "Rata"', "[X]", "fin", "todos", "con espada", "oculta", "2d6"]
OWN = {
    "wod": {
        "specialties": {"sigilo": ["sombras, de noche"]},
        "weapons": {"la «Vieja» [rota]": {"kind": "melee", "damage": 1}},
    },
    "hitos": {"aspects": ['"Nunca, jamás"', "Fuerza + maña [sic]"]},
}
LABEL_LETTERS = 'aé ,"«»”[]`\\*#:/\n'
# A wrong value may be refused, but never the builder's own way of writing it.
MISWRITTEN = ("builder.", "markup.", "name.", "tag.unknown", "tag.unclosed", "tag.twice", "tag.missing")
TRIES = 8


def tap(random, field):
    picks = {}
    if field.clause is LABEL:
        picks["label.typed"] = ["".join(random.choices(LABEL_LETTERS, k=6))]
    elif field.is_typed:
        presets = [option.value for option in field.options] if field.widget == "text" else []
        picks[f"{field.name}.typed"] = [random.choice(presets or ["1", "3", "9"])]
    values = [option.value for option in field.options] or ["on"]
    picks[field.name] = random.choices(values, k=random.randint(1, 2))
    if field.widget == "sum":
        picks[field.name] = [random.choice(values[:4]), random.choice(values[4:12])]
    return picks | {f"{field.name}.inner": ["Resolve", "Reflexes"]}


def people_in(subject):
    if isinstance(subject, Group):
        return {named.id for named in subject.named} | ({"all"} if subject.everyone else set())
    return {subject.id} if isinstance(subject, Named) else None


def is_written(context, verb, picks):
    built = RollForm(context, verb, picks).build()
    if not built.tag:
        assert built.missing or not built.refusal.code.startswith(MISWRITTEN), (picks, built.refusal)
        return False
    [tag] = markup.parse(f"Antes {built.tag} y después.", Vocabulary(context.verbs)).tags
    command = read_tag(tag.text, context.names)
    assert command.verb is verb
    filled = {field.name: field for field in built.fields if field.filled}
    if (people := people_in(command.subject)) is not None:
        assert people == set((filled.get(WHOM) or filled[SUBJECT]).picked), built.tag
    if not verb.passes_on:
        assert {clause.key for clause in command.values} - {"as"} == filled.keys() - {SUBJECT}, built.tag
    return True


@pytest.mark.parametrize("system", ["wod", pytest.param("hitos", marks=pytest.mark.slow)])
def test_every_tag_that_it_writes_is_read_as_it_was_tapped(db, system):
    table = Table(system, {"Ana": OWN[system] | {"counters": {"Vitae": 5}}, **{name: {"npc": True} for name in NAMES}})
    random, written, ana = Random(7), set(), table["Ana"].key
    for language, voice in (("es", ana), ("en", "narrator")):
        with translation.override(language):
            player, gm = (
                BuilderContext.of(table.viewer("Ana"), table.scene, ana),
                BuilderContext.of(table.viewer("GM"), table.scene, voice),
            )
            for verb in gm.verbs * (TRIES // 2) + [gm.verb("request")] * TRIES:
                context = gm if verb.gm_only else random.choice([player, gm])
                picks = {"as": [ana], "asked": [random.choice([one.key for one in gm.verbs if one.requestable])]}
                for field in RollForm(context, verb, picks).fields():
                    if field.required or random.random() < 0.3:
                        picks |= tap(random, field)
                if is_written(context, verb, picks):
                    written.add(verb.key)
    # These have nothing to choose from on this sheet.
    assert {verb.key for verb in gm.verbs} - written <= {"extended_next", "arcane", *RULEBOOK}
