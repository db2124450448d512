"""A refusal names its cause, in its reader's language, unless the cause is a secret."""

import pytest

from candil.rehearsals.maps import lay_out
from characters.roster import Roster
from posts.wording import Wording, as_text
from posts.writing.draft import PostRefused
from rules.book import BadBook, read_toml
from rules.custom.reading import read_game
from tests.table import Table

BOOK = {
    "conditions": {
        "Red": {"forbids": ["move"]},
        "Sueño": {"forbids": ["action"]},
        "Maldición": {"forbids": ["move"], "secret_from_bearer": True},
    }
}


def mapped(system):
    table = Table(system, book=BOOK, packs=["d20"] * (system == "custom"))
    lay_out(table.stage, table.scene, "...... ......", {"Ana": "A1", "Luis": "A2", "Matón": "B1"})
    return table


def told(table, name, text):
    with pytest.raises(PostRefused) as raised:
        table.post(name, text)
    return as_text(Wording(Roster.of(table.viewer(name))).refusal(raised.value.mistakes[0]))


@pytest.mark.parametrize(
    ("system", "harm", "state"),
    [("wod", "8 letal", "se desangra"), ("hitos", "24", "Moribundo"), ("custom", "99", "Fuera de combate")],
)
def test_whoever_cannot_move_is_told_why_but_not_of_a_secret(db, system, harm, state):
    table = mapped(system)
    table.post("GM", "[estado Ana, Maldición]")
    assert told(table, "Ana", "[mover C2]") == "Ana no puede moverse ahora."
    assert told(table, "GM", "[mover C2, como Ana]") == "Ana no puede moverse: Maldición."
    table.post("GM", "[estado Ana, Sueño]")
    assert told(table, "Ana", "[mover C2]") == "Ana no puede actuar: Sueño."
    table.post("GM", f"[estado Ana, Red] [daño Luis, {harm}]")
    assert told(table, "Ana", "[mover C2]") == "Ana no puede moverse: Red."
    assert told(table, "Luis", "[mover C2]") == f"Luis no puede actuar: {state}."


def test_a_hold_is_named_and_so_it_is_on_a_stored_card(db):
    table = mapped("wod")
    table.post("GM", "[apresar Ana, +9, como Matón] [mover C2, como Ana]")
    assert told(table, "Ana", "[mover C2]") == "Ana está en una presa, y antes tiene que zafarse o soltar."
    assert "antes tiene que zafarse o soltar" in table.page("Luis")


def test_a_wrongly_written_file_is_told_what_and_where(table):
    wording = Wording(Roster.of(table.viewer("GM")))
    for text, said in {
        'sheet.numbers.FUE = "diez"': "sheet.numbers.FUE debe ser un número entero de -",
        "sheet.numbres = {}": "sheet no tiene la clave «numbres». Sus claves son name, numbers, ",
        "sheet = 3": "sheet debe ser una tabla de nombres y valores.",
        'sheet.texts = "Clase"': "sheet.texts debe ser una lista entre corchetes.",
        'sheet.numbers." FUE" = 1': "En sheet.numbers, « FUE» no vale como nombre.",
        "sheet.derived.CA = true": "sin comillas, o una línea de texto entre comillas",
        'sheet.fields.FUE.as = "stars"': "sheet.fields.FUE.as debe ser uno de estos valores: ",
        'sheet.groups = [{}, { fixed = "sí" }]': "sheet.groups[2].fixed debe ser true o false",
        "check.difficulty = 3": "A check le falta la clave «dice».",
        'check = { dice = "1d6", outcomes = [{ is = "great" }] }': "check.outcomes[1].is debe ser uno de estos",
        "[sheet]\nname = Mío": "La línea 2 no se puede leer como TOML, a partir de la columna 8: «name = Mío»",
        "[sheet]\nspeed = 1\nspeed = 2": "La línea 3 repite un nombre que ya está en el fichero: «speed = 2».",
        "[sheet]\ntexts = [": "Busca unas comillas o un corchete sin cerrar.",
    }.items():
        with pytest.raises(BadBook) as raised:
            read_game(read_toml(text, ("sheet", "check")).sections)
        assert said in as_text(wording.refusal(raised.value.mistakes[0].cause))
