import io

import pytest
from bs4 import BeautifulSoup
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from characters.actions.edit import editing_sheet
from posts.models import Pin
from tests.characters.belongings.playing import table_with
from tests.table import CASTS, Table
from tests.transfer.archive.saga import exported, imported


def glance(table, name, scene=None):
    response = table.client(name).get(table.url("tracker", scene=scene))
    return BeautifulSoup(response.text, "html.parser").select_one(".glance")


def said(box, selector):
    return [" ".join(one.get_text().split()) for one in box.select(selector)]


def picture():
    Image.new("RGB", (40, 20), "teal").save(file := io.BytesIO(), "PNG")
    return SimpleUploadedFile("faro.png", file.getvalue())


def test_it_tells_what_befell_her_since_her_last_post_and_nothing_else(table):
    table.post("GM", "[daño Ana, 1 contundente]")
    table.post("Ana", "Me cubro. [tirada Destreza]")
    table.post("Matón", "[ataque Ana] [ataque Luis]")
    table.post("GM", '[tirada 1d6, como Ana, oculta, "a sus espaldas"] [daño Ana, 2 letal]')
    attack, wound = said(glance(table, "Ana"), "li")
    assert (attack.startswith("Matón ataca a Ana · "), "2" in wound) == (True, True)
    table.post("Ana", "Ay.")
    assert (said(glance(table, "Ana"), "li"), len(said(glance(table, "Luis"), "li"))) == ([], 1)


def test_a_declared_action_of_hers_is_told_when_it_is_rolled(table):
    table.post("GM", "[combate Ana y Matón, declarado]")
    table.post("Ana", "Voy. [ataque Matón]")
    assert said(glance(table, "Ana"), "li") == []
    table.post("GM", "[turno]")
    assert [line.split(" · ")[0] for line in said(glance(table, "Ana"), "li")] == ["Ana ataca a Matón"]


def test_it_shows_her_fuel_and_what_the_gm_changed_by_hand(db):
    table = Table("hitos", CASTS["hitos"] | {"Ana": {"counters": {"Sangre": 3}}})
    table.post("Ana", "Espero.")
    with editing_sheet(table["Ana"], table.stage.gm) as character:
        counter = character.counters.get()
        counter.value = 1
        counter.save()
    box = glance(table, "Ana")
    assert (said(box, ".glance-character span")[-1], "Sangre" in said(box, "li")[0]) == ("Sangre 1/3", True)


def test_it_shows_her_conditions_but_not_one_that_is_kept_from_her(db):
    table = table_with()
    table.post("GM", "[estado Ana, Cegado, 2 turnos] [estado Ana, Gafe]")
    box = glance(table, "Ana")
    assert (["Cegado" in text for text in said(box, "li, .chip")], "Gafe" in box.text) == ([True, True], False)
    assert "Vitae 2/10" in said(box, ".glance-character span")


def test_a_games_own_health_is_shown_once_beside_its_other_counters(db):
    table = Table("custom", {"Ana": {}}, book={"sheet": {"counters": {"PG": 9, "Suerte": 3}, "health": "PG"}})
    assert said(glance(table, "Ana"), ".glance-character span") == ["PG 9/9", "Suerte 3/3"]


def test_a_request_gets_its_button_and_only_for_whoever_is_asked(table):
    table.post("Luis", "Espero.")
    table.post("GM", '[pedir Ana, Astucia, oculta, "el ruido"]')
    ana, luis = glance(table, "Ana"), glance(table, "Luis")
    assert table.client("Ana").get(ana.select_one(".btn-primary")["href"]).status_code == 200
    assert (len(ana.select(".btn")), "Te toca" in ana.text, said(luis, ".glance-move")) == (2, True, ["Responder"])


def test_a_long_absence_costs_the_queries_of_a_short_one(table):
    client, counts = table.client("Ana"), []
    for more in (1, 8):
        for _ in range(more):
            table.post("Matón", "[ataque Ana]", [2])
        with CaptureQueriesContext(connection) as queries:
            client.get(table.url("tracker"))
        counts.append(len(queries))
    assert (counts[0], len(said(glance(table, "Ana"), "li"))) == (counts[1], 4)


def test_the_gm_pins_a_note_and_a_picture_for_the_scenes_readers(table, django_capture_on_commit_callbacks):
    cellar, gm = table.stage.scene("El sótano", ["Ana"], private=True), table.client("GM")
    address = table.url("pin", scene=cellar)
    assert (glance(table, "GM", cellar), table.client("Ana").post(address, {"note": "Mía"}).status_code) == (None, 404)
    assert gm.post(address, {"note": "[privado=Ana]No.[/privado]"}).context["form"].errors.keys() == {"note"}
    gm.post(address, {"note": "Sube **el agua**. <script>", "picture": picture()})
    box, file = glance(table, "Ana", cellar), Pin.objects.get().picture.name
    assert (said(box, ".prose strong"), box.select("script")) == (["el agua"], [])
    assert [table.client(name).get(box.img["src"]).status_code for name in ("Ana", "Luis")] == [200, 404]
    assert "el agua" not in table.client("Luis").get(table.url("tracker", scene=cellar)).text
    gm.post(address, {"note": "Baja."})
    assert glance(table, "GM", cellar).img["src"] == box.img["src"]
    with django_capture_on_commit_callbacks(execute=True):
        gm.post(address, {"note": "", "no_picture": "on"})
    assert (Pin.objects.count(), default_storage.exists(file)) == (0, False)


@pytest.mark.parametrize(
    ("system", "wound", "scores"), [("wod", "2 letal", "XX□"), ("hitos", "2", "/"), ("custom", "2", "/")]
)
def test_a_target_shows_its_wounds_as_the_reader_knows_them(db, system, wound, scores):
    table = Table(system)
    table.post("GM", f"[daño Matón, {wound}]")

    def thug(name):
        page = table.client(name).get(table.url("builder"), {"verb": "attack", "as": table["Ana"].key}).text
        [wounds] = BeautifulSoup(page, "html.parser").select(
            f"[name=subject][value='{table['Matón'].key}'] + span small"
        )
        return wounds

    assert thug("Ana").text.replace(" ", "").isalpha()
    assert scores in thug("GM").text


def test_a_pin_goes_with_the_campaigns_archive(table):
    table.client("GM").post(table.url("pin"), {"note": "Sube el agua.", "picture": picture()})
    copy = Pin.objects.get(scene__campaign=imported(exported(table.campaign)))
    assert (copy.note, Image.open(copy.picture).size) == ("Sube el agua.", (40, 20))
