"""However a roll or its difficulty is said to be secret, it is hidden or the tag is refused."""

from itertools import product

import pytest

from rules.common.requests import read_answer
from rules.dice import LowDice
from rules.play import play
from rules.refusals import Refused
from rules.systems import SYSTEMS
from rules.tags.names import Names
from rules.tags.reading import read_tag
from rules.tags.secrecy import hiding_clause, is_surely_hidden, may_be_hidden
from rules.tags.verbs import SECRET_DIFFICULTY
from rules.wod.sheet import Sheet as WodSheet
from rules.world import Author, Character, World
from tests.rules.hitos.table import sheet

CAST = ("Ana", "Luis", "Matón")
WORLDS = {
    key: World(SYSTEMS[key], {name: Character(name, name, blank) for name in CAST}, CAST)
    for key, blank in (("wod", WodSheet()), ("hitos", sheet()))
}
GM = Author(gm=True, knows={name: name for name in CAST})
PLAYER = Author(plays=frozenset({"Ana"}), knows=GM.knows)
NUMBER_ALONE = [
    *("dif 17, dif secreta", "dif 17 secreta", "dif secreta 17", "dificultad oculta: 17", "DIF OCULTA 17"),
    *("dif 17 (secreta)", "hidden difficulty 17", "secret DC 17", "dc 17, hidden dc", "dif 17 en secreto"),
    *("dif=17 secreta", "dif (oculta) 17", "dif 17, dificultad oculta"),
]
BOTH = ["dif 17 oculta", "dif 17 (oculta)", "difficulty 17 hidden", "dif 17, secreta", "oculta dif 17", "dc 17 blind"]
WORDS = ["oculta", "ciega", "secreta", "en secreto", "privada", "hidden", "secret", "secretly", "(oculta)", '"oculta"']


def read(system, text, author=GM):
    return read_tag(text, Names(WORLDS[system], author, "Ana"))


@pytest.mark.parametrize("said", NUMBER_ALONE + BOTH)
@pytest.mark.parametrize(("system", "what"), [("wod", "Astucia"), ("hitos", "Intelecto"), ("hitos", "terror miedo")])
def test_a_request_hides_its_difficulty(system, what, said):
    command = read(system, f"ask Ana, {what}, {said}")
    result = play(WORLDS[system], [command], LowDice())[0].result
    [offer] = result.offers
    answer = read_answer(WORLDS[system], GM, offer.tag, offer.to)
    assert "17" not in repr((result.title, result.gist, result.label, offer.title))
    assert answer.has(SECRET_DIFFICULTY)
    assert (17,) in answer.values.values()
    assert command.secret == answer.secret == (said in BOTH)


@pytest.mark.parametrize("said", NUMBER_ALONE + BOTH)
def test_a_roll_hides_its_difficulty(said):
    command = read("hitos", f"tirada Intelecto, {said}")
    assert (command.has(SECRET_DIFFICULTY), command.secret) == (True, said in BOTH)


@pytest.mark.parametrize("said", ["dif muy difícil oculta", "dif oculta muy difícil", "secret difficulty very hard"])
def test_a_difficulty_in_words_is_hidden_too(said):
    command = read("hitos", f"tirada Intelecto, {said}")
    assert (command.has(SECRET_DIFFICULTY), (25,) in command.values.values()) == (True, True)


@pytest.mark.parametrize(
    "text", ["tirada oculta 2d6", "tirada secreta de Astucia", "roll blind, Wits", "roll hidden: 3"]
)
def test_the_word_may_follow_the_verb(text):
    assert read("wod", text, PLAYER).secret


def test_a_player_hides_the_roll_and_never_the_difficulty():
    command = read("hitos", "tirada Intelecto, dif 17 oculta", PLAYER)
    assert (command.secret, command.has(SECRET_DIFFICULTY)) == (True, False)


@pytest.mark.parametrize("system", WORLDS)
def test_no_word_of_secrecy_is_swallowed(system):
    tags = [verb.example.es for verb in SYSTEMS[system].verbs if verb.example]
    tags += ["pedir Ana, tirada 2d6", "pedir Ana, 2d6, +1", "tirada 2d6 sigilo", 'tirada 2d6, "Sigilo"']
    hidden, shown = 0, []
    for tag, joint, word in product(tags, (" ", ", "), WORDS):
        try:
            command = read(system, f"{tag}{joint}{word}")
        except Refused:
            continue
        assert is_surely_hidden(f"{tag}{joint}{word}") <= command.secret <= may_be_hidden(f"{tag}{joint}{word}")
        if command.secret or command.has(SECRET_DIFFICULTY) or "dif secreta" in command.rest:
            hidden += 1
        elif not command.verb.check(WORLDS[system], command):
            shown.append(f"{tag}{joint}{word}")
    assert shown == []
    assert hidden > len(tags) * len(WORDS)


@pytest.mark.parametrize("label", ["Oculta", "Sigilo (oculta)", "Sigilo, secret", "dif 17 secreta", "Secret roll"])
def test_a_label_that_says_secret_is_refused(label):
    with pytest.raises(Refused) as refused:
        read("wod", f'tirada 2d6, "{label}"')
    assert refused.value.refusal.code == "tag.secret_label"
    assert read("wod", f'tirada 2d6, "{label}", oculta').label == label


@pytest.mark.parametrize("label", ["Puerta oculta", "Busco un pasadizo secreto", "Ocultismo", "The blind man"])
def test_a_label_may_speak_of_secret_things(label):
    assert read("wod", f'tirada 2d6, "{label}"').label == label


@pytest.mark.parametrize(
    "inside",
    [
        *("call for Irene, Wits, secret difficulty", "secret roll 2d6", "Tirada secreta: Percepción", "oculta"),
        *("pregunta a Irene, Astucia, dif 17 oculta", "trada Astucia + Sigilo, en secreto", "1d20+3 secreta"),
    ],
)
def test_a_bracket_that_says_it_is_a_secret_roll(inside):
    assert hiding_clause(inside)


@pytest.mark.parametrize(
    "inside", ["una puerta oculta", "un lugar frío, secreto", 'tirada 2d6, "oculta"', "top secret"]
)
def test_a_bracket_that_does_not(inside):
    assert not hiding_clause(inside)
