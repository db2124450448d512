"""The GM is told how long to let pass."""

import pytest

from tests.table import Table

pytestmark = pytest.mark.django_db


def shown(table, name, **picks):
    return table.client(name).get(table.url("builder"), picks).context


def advice(table):
    return shown(table, "GM", verb="time")["advice"]


def test_the_time_that_it_names_is_just_enough(table):
    assert advice(table) == []
    table.post("GM", "[daño Ana, 2 letal, 1 contundente] [tiempo 1 hora]")
    assert advice(table) == [
        "Ana necesita 4 días y 11 horas para recuperar toda su Salud. En un hospital sanaría en 1 día y 3 horas."
    ]
    table.post("GM", "[tiempo 4 días y 10 horas]")
    assert advice(table)[0].startswith("Ana necesita 1 hora para")
    table.post("GM", "[tiempo 1 hora]")
    assert (advice(table), table.read("Ana", "health")) == ([], "")


def test_it_follows_care_and_says_when_someone_wakes(table):
    table.post("GM", "[daño Ana, 7 letal]")
    assert "sigue agonizando" in advice(table)[0]
    assert advice(table)[0].endswith("En un hospital sanaría en 3 días y 12 horas.")
    table.post("GM", "[hospital Ana]")
    assert advice(table) == ["Ana vuelve en sí en 12 horas y necesita 3 días y 12 horas para recuperar toda su Salud."]


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ({"wounds": 2}, "Ana vuelve a tener Resistencia al máximo en 8 horas."),
        ({"wounds": 7, "feminine": True}, "Ana tarde de 1 a 2 semanas en volver a estar Sana."),
        ({"stress": 9, "voluntad": 7, "intelecto": 4}, "Ana vuelva a estar Cuerdo en 1 semana."),
        ({"stress": 19}, "Cuerdo en unas 8 semanas, pero también puede empeorar. Riesgo de perder la razón"),
        ({"wounds": 2, "fortaleza": 1, "voluntad": 1}, "es poco probable"),
        ({"wounds": 21}, "Ana agoniza"),
    ],
)
def test_in_hitos_it_depends_on_the_dice(sheet, said):
    [line] = advice(Table("hitos", {"Ana": sheet}))
    assert said in line


def test_time_has_a_tab_outside_a_fight(table):
    def tabs():
        return {tab.key for tab in shown(table, "GM")["tabs"]} & {"time", "round"}

    assert tabs() == {"time"}
    table.post("GM", "[combate Ana y Matón]")
    assert tabs() == {"round"}


def test_outside_a_fight_the_builder_opens_on_saving_the_dying(table):
    table.post("GM", "[daño Luis, 7 letal]")
    assert shown(table, "Ana")["verb"].key == "stabilise"
    table.post("GM", "[combate Ana y Matón]")
    assert shown(table, "Ana")["verb"].key == "attack"
