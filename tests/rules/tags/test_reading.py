from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.play import dry_run
from rules.refusals import Refused
from rules.systems import SYSTEMS
from rules.tags.kinds import wait_words
from rules.tags.names import Names, pick
from rules.tags.reading import read_tag
from rules.tags.verbs import LABEL
from rules.tags.vocabulary import Vocabulary
from rules.tags.writing import write_tag
from rules.wod.sheet import Sheet
from rules.words import Words
from rules.world import Author, Character, World

CAST = ("Ana", "Anabel", "Luis", "Inés", "Matón", "Ortega y Gasset", "Juan, el Loco", "Hombre con sombrero")
WORLD = World(SYSTEMS["wod"], {name: Character(name, name, Sheet()) for name in CAST}, CAST)
GM = Author(gm=True, knows={name: name for name in CAST} | {"x": "Sereno"})


def read(text, author=GM):
    return read_tag(text, Names(WORLD, author, "Ana"))


def refusal_of(text, author=GM):
    with pytest.raises(Refused) as refused:
        read(text, author)
    return refused.value.refusal


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ana", ["Ana"]),
        ("Ana, Luis e Inés", ["Ana", "Luis", "Inés"]),
        ("ana, LUIS, y ines", ["Ana", "Luis", "Inés"]),
        ("Luis and Mat", ["Luis", "Matón"]),
        ("Luis, Mat", ["Luis", "Matón"]),
        ("a Luis y al Matón", ["Luis", "Matón"]),
        ("Luis y Ortega y Gasset y Ana", ["Luis", "Ortega y Gasset", "Ana"]),
        ('"Juan, el Loco", Luis', ["Juan, el Loco", "Luis"]),
        ("Luis, «Juan, el Loco»", ["Luis", "Juan, el Loco"]),
        ("Loco y Luis y Luis", ["Juan, el Loco", "Luis"]),
    ],
)
def test_a_list_of_names_as_people_type_it(typed, names):
    command = read(f"px {typed}, +2")
    assert [named.id for named in command.subject.named] == names
    assert read(write_tag(command, "en")) == command


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("atacar al Matón con la pistola", "ataque Matón, con pistola"),
        ("disparar a Matón, con rifle", "ataque Matón, con rifle"),
        ("ataque Hombre con sombrero con espada", "ataque sombrero, con espada"),
        ("ataque: Matón , con=espada,", "ataque Matón, con espada"),
        ("tirar Destreza dif 2", "tirada Destreza, dif 2"),
        ("tirada Destreza “Con calma”", 'tirada Destreza, "Con calma"'),
        ("tirada Fue + Pel, +2 −1", "tirada Fuerza + Pelea, +1"),
        ("tiempo una semana para Ana", "tiempo 7 días, para Ana"),
        ("tiempo 1 día y 12 horas", "time 36 hours"),
        ("dan\u0303o Luis, 1 letal", "damage Luis, 1 lethal"),
    ],
)
def test_a_tag_as_people_type_it_reads_as_the_clean_one(typed, clean):
    assert read(typed) == read(clean)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("ataque", "tag.missing"),
        ("ataque Sereno", "name.absent"),
        ("ataque Matón con la catapulta", "name.nearest"),
        ("ataque Matón, dif 2", "tag.misplaced"),
        ("tirada 3, refleja, refleja", "tag.twice"),
        ('tirada 3, "sin cerrar', "tag.unclosed_quote"),
        ("tirada 3, +1000001", "tag.number_limit"),
        ("tirada 3, " + "+1, " * 200, "tag.length_limit"),
        ("tiempo 11 años", "tag.time_limit"),
        ("tiempo después", "tag.expected"),
        ("px Ana", "tag.missing_clause"),
    ],
)
def test_a_mistake_names_its_cause(text, code):
    assert refusal_of(text).code == code


def test_a_refusal_never_names_someone_unknown_to_the_author():
    player = Author(plays=frozenset({"Ana"}), knows={"Ana": "Ana", "Luis": "Luis"})
    for typed in ("Matón", "Maton", "Mat", "#Matón"):
        refusal = refusal_of(f"ataque {typed}", player)
        assert (refusal.code, refusal.params["nearest"] in ("Ana", "Luis")) == ("name.nearest", True)


def test_an_exact_name_wins_and_several_matches_are_listed():
    options = [(name, name) for name in ("Ana María", "Anabel", "Ana")]
    assert pick("ana", options, Words("", "")) == "Ana"
    with pytest.raises(Refused) as refused:
        pick("ana", options[:2], Words("", ""))
    assert refused.value.refusal.params["matches"] == ("Ana María", "Anabel")


@pytest.mark.parametrize(
    ("inside", "meant"),
    [("tirda 5", "tirada"), ("atauqe X", "ataque"), ("tiradas", "tirada"), ("risas", None), ("tirada", None)],
)
def test_one_typo_from_a_verb(inside, meant):
    assert Vocabulary(WORLD.system.verbs).nearly(inside) == meant


@given(st.text(st.sampled_from('ab ,[]"«»“”ñ'), min_size=1, max_size=12).map(lambda text: f"x{text}x"))
def test_any_label_can_be_written(label):
    command = replace(read("tirada 3"), values={LABEL: (label,)})
    assert read(write_tag(command, "es")).label.replace("”", "»").split() == label.replace("”", "»").split()


WORDS = [word for verb in WORLD.system.verbs for word in verb.words.spellings]
PIECES = [
    word
    for verb in WORLD.system.verbs
    for clause in verb.all_clauses
    if clause.words
    for word in clause.words.spellings
]
PIECES += [
    *CAST,
    "todos",
    "Fuerza",
    "Aplomo",
    "espada",
    "3",
    "0",
    "2d6",
    "letal",
    "días",
    ",",
    ",",
    ",",
    "+",
    "-",
    ":",
    '"',
    "y",
]


@given(st.sampled_from(WORDS), st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8))
def test_any_tag_is_an_order_or_a_refusal(verb, pieces):
    try:
        command = read(" ".join([verb, *pieces]))
    except Refused as refused:
        outcome = refused.refusal.code
    else:
        outcome = dry_run(WORLD, [command])[0].low.result.verb
    assert outcome


@pytest.mark.parametrize(
    ("minutes", "said"),
    [
        (45, "45 minutos"),
        (90, "1 hora y 30 minutos"),
        (36 * 60, "1 día y 12 horas"),
        (10_020, "6 días y 23 horas"),
        (10_079, "1 semana"),
    ],
)
def test_a_wait_is_said_as_people_say_it(minutes, said):
    assert wait_words(minutes).es == said
