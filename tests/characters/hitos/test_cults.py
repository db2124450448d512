import pytest
from django.urls import reverse

from campaigns.ids import new_key
from characters.hitos import actions
from characters.hitos.models import Cult
from tests.table import Table

pytestmark = pytest.mark.django_db

FILLED = {
    "key": new_key(),
    "name": "La Orden",
    "concept": "Amigos en el juzgado",
    "motivation": "Durar",
    "resources": 2,
    "influence": 8,
    "knowledge": 6,
    "size": 4,
    "hitos": "El incendio\r\n\r\n  El pacto ",
    "step": 5,
}


def url(table, route, *args):
    return reverse(f"characters:hitos:{route}", args=[table.campaign.key, *args])


def found(table, **fields):
    return actions.found(table.viewer("GM"), new_key(), {"name": "La Orden", "influence": 8, **fields}, ["El pacto"])


def test_a_player_founds_a_cult_step_by_step(hitos_table):
    client, address = hitos_table.client("Ana"), url(hitos_table, "found")
    assert address in client.get(url(hitos_table, "cults")).text
    second = client.post(address, {"key": FILLED["key"], "name": "La Orden", "step": 1})
    assert (second.context["step"], second.context["form"].errors) == (1, {})
    assert 'type="hidden" name="name" value="La Orden"' in second.text
    for _double_click in range(2):
        assert client.post(address, FILLED).status_code == 302
    assert [hito.text for hito in Cult.objects.get(open=True).hitos.all()] == ["El incendio", "El pacto"]


@pytest.mark.parametrize(
    ("change", "step"),
    [({"name": " "}, 0), ({"size": 5}, 3), ({"size": 0, "resources": 6}, 3), ({"hitos": "a\nb\nc\nd\ne"}, 4)],
)
def test_a_wrong_step_comes_back_with_everything_kept(hitos_table, change, step):
    response = hitos_table.client("Ana").post(url(hitos_table, "found"), FILLED | change)
    assert response.context["step"] == step
    assert "invalid-feedback" in response.text
    assert "Amigos en el juzgado" in response.text
    assert not Cult.objects.exists()


def test_the_budget_is_the_campaigns_and_is_counted_as_one_types():
    table = Table("hitos", cult_points=24)
    response = table.client("Ana").post(url(table, "found"), FILLED, headers={"HX-Request": "true"})
    assert "20 de 24" in response.text


def test_joining_lends_the_cults_attributes_and_leaving_takes_them_back(hitos_table):
    cult, client, ana = found(hitos_table), hitos_table.client("Ana"), {"character": hitos_table["Ana"].key}
    assert "Ana" in client.post(url(hitos_table, "join", cult.key), ana, follow=True).text
    hitos_table.post("Ana", "[tirada Influencia, aspecto El pacto]", [2, 3, 7])
    assert hitos_table.events.last().result.figures.total == 15
    assert client.post(url(hitos_table, "join", found(hitos_table).key), ana).status_code == 404
    client.post(url(hitos_table, "leave", cult.key), ana)
    assert hitos_table["Ana"].hitos_sheet.cult is None


@pytest.mark.parametrize("who", ["Luis", "spectator", "outsider"])
def test_nobody_else_enrols_a_character_or_changes_a_cult(hitos_table, who):
    cult, client = found(hitos_table), hitos_table.client(who)
    assert client.post(url(hitos_table, "join", cult.key), {"character": hitos_table["Ana"].key}).status_code == 404
    assert client.post(url(hitos_table, "change", cult.key), FILLED).status_code == 404


def test_the_gm_changes_a_cult_beyond_its_budget(hitos_table):
    cult = found(hitos_table)
    hitos_table.client("GM").post(url(hitos_table, "change", cult.key), FILLED | {"size": 12})
    cult.refresh_from_db()
    assert (cult.size, cult.hitos.count()) == (12, 2)


def test_a_closed_cult_and_its_npcs_are_kept_from_the_players(hitos_table):
    cult, gm, luis = found(hitos_table, open=False), hitos_table.viewer("GM"), hitos_table.client("Luis")
    actions.join(gm, cult, hitos_table["Matón"].key)
    assert "La Orden" not in luis.get(url(hitos_table, "cults")).text
    assert luis.get(cult.get_absolute_url()).status_code == 404
    actions.join(gm, cult, hitos_table["Ana"].key)
    page = luis.get(cult.get_absolute_url()).text
    assert "Ana" in page
    assert "Matón" not in page
    assert luis.post(url(hitos_table, "join", cult.key), {"character": hitos_table["Luis"].key}).status_code == 404


def test_another_system_has_no_cults(table):
    assert table.client("GM").get(url(table, "cults")).status_code == 404
