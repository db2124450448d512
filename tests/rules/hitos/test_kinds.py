from dataclasses import replace

import pytest

from rules.hitos import SYSTEM
from rules.refusals import Refused
from rules.tags.pieces import quote_if_needed
from rules.tags.reading import read_tag
from rules.tags.writing import write_tag
from rules.words import spell
from rules.world import Counter
from tests.rules.examples import with_examples
from tests.rules.hitos.table import names, new_world

LANGUAGES = ("es", "en")
VERBS = (*SYSTEM.verbs, SYSTEM.notice)
TAGS = [
    *(verb.example.of(language) for verb in VERBS for language in LANGUAGES),
    'tirada Nigromancia + Influencia - 2, contra Luis: Intelecto + Percepción + 1, agotar "Sí, y qué", refleja',
    'aspecto Cojera, contra Luis, repetir M y m, en "Salto, largo"',
    "ataque al Matón con el bate, usando Voluntad + Nigromancia, daño mC, aspecto Exbox, agotar",
    "ataque Matón, sin armas",
    "daño Ana y Luis, caída de 9m",
    "daño Ana, explosión de granada parcial",
    "arcano Nigro uso mayor, testigos Luis, Matón",
    'degeneración Ana, +1, causa saber, mente, marca "No sueña", "El tomo"',
]


@pytest.mark.parametrize("tag", TAGS)
def test_a_tag_is_written_as_it_is_read(tag):
    world = with_examples(new_world())
    world = world.put(replace(world["ana"], counters=(Counter("Vitae", 3, 5),)))
    gm = names(world, None).acting("ana")
    command = read_tag(tag, gm, VERBS)
    for language in LANGUAGES:
        assert read_tag(write_tag(command, language), gm, VERBS) == command


def test_every_choice_of_a_list_can_be_read_and_written():
    ana = names(new_world(), "ana")
    kinds = {kind for verb in VERBS for kind in (verb.subject, *(clause.kind for clause in verb.clauses)) if kind}
    choices = [(kind, choice) for kind in kinds if kind.widget == "one" for choice in kind.choices(ana)]
    assert len(choices) > 50
    for kind, choice in choices:
        for language in LANGUAGES:
            value = kind.parse(quote_if_needed(spell(choice.name, language)), ana)
            assert kind.parse(kind.write(value, language), ana) == value


@pytest.mark.parametrize(
    ("tag", "secret"),
    [
        ("aspecto Tuerto, contra Matón", "Tuerto"),
        ("aspecto Tuerta, contra Matón", "Tuerto"),
        ("tirada Voluntad, contra Matón: Voluntad + Mal de ojo", "Mal de ojo"),
        ("tirada Voluntad, contra Luis: Voluntad + Nigromancia", "Nigromancia"),
    ],
)
def test_anothers_sheet_is_neither_confirmed_nor_suggested(tag, secret):
    with pytest.raises(Refused) as error:
        read_tag(tag, names(new_world(), "ana"))
    assert error.value.refusal.code == "name.nearest"
    assert error.value.refusal.params["nearest"] != secret
