import pytest
from django.urls import reverse

from posts.actions.pace import set_standing_order
from posts.models import StandingOrder
from rules import limits
from tests.open_form import OpenForm
from tests.rulebook.pages import BOOK, Pages, rows, words


def test_a_condition_is_rows_of_what_and_how_much(table):
    gm = Pages(table)
    modifiers = rows("modifiers", ("attacks", "−3"), ("", ""), ("Sigilo", "Destreza / 2"))
    form = gm.new("conditions")
    form.save(name="Herido", forbids=["move"], **modifiers, **rows("again", ("Sigilo", "9")))
    form.save()  # a double click
    assert gm.values("Herido") == {
        "modifiers": {"attacks": -3, "Sigilo": "Destreza / 2"},
        "again": {"Sigilo": 9},
        "forbids": ["move"],
    }
    assert len(gm.book.entries) == table.campaign.events.filter(kind="edit").count() == 1
    table.post("GM", "[estado Ana, Herido]")
    assert table.post("Ana", "[tirada Destreza + Sigilo]").cards.get().event.result.figures.pool == 4


def test_an_item_and_a_table_whose_rows_number_themselves(gm):
    gm.new("items").save(name="Tónico", consumed="on", success="[curar yo, 2]", **rows("cost", ("Voluntad", "")))
    assert gm.values("Tónico") == {"cost": {"Voluntad": 1}, "success": "[curar yo, 2]", "consumed": True}
    gm.new("tables").save(name="Clima", **rows("rows", ("", "Sol."), ("2-3", "Nubes."), ("", "Granizo.")))
    assert gm.values("Clima") == {"dice": "1d4", "rows": {"1": "Sol.", "2-3": "Nubes.", "4": "Granizo."}}


@pytest.mark.parametrize("name", ["Cegado", "Mirada", "Venda", "Rumores", "Ghoul"])
def test_a_form_that_is_saved_untouched_changes_no_rule(gm, name):
    before = gm.entry(name)
    gm.edit(name).save()
    assert gm.entry(name) == before


@pytest.mark.parametrize(
    ("kind", "typed", "said"),
    [
        ("powers", {"success": "[estado objetivo, Cegadp]"}, ["Poder «Nuevo» · Si tiene éxito", "Cegado"]),
        ("powers", {"roll": "Fuerza + {2 +}"}, ["Poder «Nuevo» · Tirada", "2 +"]),
        ("powers", {"failure": "[turno]"}, ["Si falla", "turno"]),
        ("powers", {"name": "MIRADA"}, ["Poder «MIRADA» · Nombre"]),
        ("powers", rows("cost", ("Vitae", "mucha")), ["«Vitae»", "«mucha»"]),
        ("conditions", rows("modifiers", ("attacks", "1"), ("attacks", "2")), ["dos veces"]),
        ("conditions", rows("modifiers", ("speed", "1 +")), ["Modificadores (Velocidad)"]),
        ("tables", {"dice": "1d6", **rows("rows", ("1-4", "Sol."))}, ["Tabla «Nuevo» · Filas", "5"]),
        ("creatures", rows("powers", ("Volar",)), ["Criatura «Nuevo» · Poderes", "Volar"]),
        ("creatures", {"armour": "de papel"}, ["Criatura «Nuevo» · Armadura"]),
    ],
)
def test_a_mistake_names_the_entry_the_field_and_the_cause_and_keeps_the_text(gm, kind, typed, said):
    before, typed = gm.book, {"name": "Nuevo", "text": "Tres párrafos."} | typed
    page = gm.new(kind).refused(**typed)
    assert [phrase for phrase in said if phrase not in words(page.response)] == []
    for name, value in typed.items():
        assert list(filter(None, page.data[name])) == (value if isinstance(value, list) else [value])
    assert gm.book is before


def test_two_open_forms_merge_and_a_clash_is_shown(gm):
    phone, desk, late = gm.edit("Cegado"), gm.edit("Cegado"), gm.edit("Cegado")
    phone.save(**rows("modifiers", ("attacks", "-5")))
    desk.save(text="A oscuras.")
    assert gm.values("Cegado") == {"text": "A oscuras.", "modifiers": {"attacks": -5}}
    assert "Mientras tanto" in late.refused(**rows("modifiers", ("rolls", "-1"))).text


def test_what_was_typed_outlives_the_deletion_of_its_entry(gm):
    form = gm.edit("Rumores")
    gm.client.post(gm.url("delete", gm.entry("Rumores").key))
    page = form.refused(text="Lo que se oye.")
    OpenForm(gm.client, gm.url("new", "tables"), response=page.response).save()
    assert gm.values("Rumores") == BOOK["tables"]["Rumores"] | {"text": "Lo que se oye."}


def test_a_rename_reaches_sheets_other_entries_and_waiting_tags_and_no_card(table, gm):
    table.stage.cast("Eva", {"powers": ["Mirada"], "counters": {"Vitae": 3}})
    table.scene = table.stage.scene("El faro", table.stage.characters)
    table.post("GM", "[estado Ana, Cegado]")
    set_standing_order(table.viewer("Eva"), table["Eva"].key, "[usar Mirada, sobre Matón]")
    gm.edit("Cegado").save(name="Sin vista")
    gm.edit("Mirada").save(name="Ojo, mal")
    assert gm.entry("Ojo, mal").success == "[estado objetivo, Sin vista, {éxitos} turnos]"
    assert gm.entry("Rumores").rows["4-6"] == "Un grito. [estado objetivo, Sin vista]"
    assert gm.entry("Ghoul").cast["powers"] == ["Ojo, mal"]
    assert '"Ojo, mal"' in StandingOrder.objects.get().tag
    assert "Cegado" in table.page("Luis")
    table.post("GM", "[estado Ana, Sin vista, fin]")
    table.post("Eva", '[usar "Ojo, mal", sobre Luis]')
    assert "Nombre: Mirada → Ojo, mal" in gm.read("history")
    gm.undo()
    assert gm.entry("Ghoul").cast["powers"] == ["Mirada"]
    assert "usar Mirada" in StandingOrder.objects.get().tag


def test_deleting_says_who_has_it_and_can_be_undone(table, gm):
    table.stage.cast("Eva", {"powers": ["Mirada"]})
    address = gm.url("delete", gm.entry("Mirada").key)
    assert "Ghoul" in words(gm.client.post(address))
    gm.client.post(gm.url("delete", gm.entry("Ghoul").key))
    assert "Eva" in words(gm.client.get(address))
    gm.client.post(address)
    assert not gm.entry("Mirada")
    assert not table["Eva"].powers.exists()
    gm.undo()
    assert table["Eva"].powers.get().entry == gm.entry("Mirada").key


def test_the_history_tells_what_changed_and_a_void_reaches_play(table, gm):
    table.post("GM", "[estado Ana, Cegado]")
    gm.edit("Cegado").save(**rows("modifiers", ("defense", "+4")))
    assert table.read("Ana", "defense") == 6
    assert "Cegado · Modificadores: Sus ataques −3 · Defensa −2 ⇒ Defensa +4" in gm.read("history")
    assert gm.undo().url == gm.url("history")
    assert table.read("Ana", "defense") == 0


def test_a_void_does_not_bring_back_a_name_that_tags_would_confuse(gm):
    gm.client.post(gm.url("delete", gm.entry("Rumores").key))
    deletion = gm.campaign.events.latest("pk")
    gm.new("tables").save(name="RUMORES", **rows("rows", ("1-2", "Nada.")))
    form = OpenForm(gm.client, reverse("posts:void", args=[gm.campaign.key, deletion.key]), "reason")
    assert "Cambia" in words(form.send(reason="Un error"))
    assert gm.entry("rumores").name == "RUMORES"


def test_a_full_book_takes_no_more(gm, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 5)
    assert "5" in gm.new("items").refused(name="Uno más").response.context["form"].non_field_errors()[0]
    gm.edit("Venda").save(text="Limpia.")


def test_the_admin_lists_the_entries_and_opens_the_same_form(table, gm):
    assert "Mirada" in words(gm.client.get(reverse("admin:rulebook_entry_changelist")))
    address = reverse("admin:rulebook_entry_change", args=[table.campaign.entries.get(name="Venda").pk])
    OpenForm(gm.client, address).save(text="Limpia.")
    assert gm.entry("Venda").text == "Limpia."
    assert table.client("Ana").get(address).status_code == 404


def test_trying_an_unsaved_entry_shows_each_outcome_and_stores_nothing(table, gm):
    before, events = gm.book, table.campaign.events.count()
    who = {"try": "", "user": table["Ana"].key, "target": table["Luis"].key}
    trial = gm.edit("Mirada").send(roll="2", failure="[daño objetivo, 2 letal]", **who).context["trial"]
    odds = {sample.odds.replace("\xa0", " "): sample.card for sample in trial.samples}
    assert "2 letal" in odds["49 %"]
    assert any("Cegado" in card and "Luis" in card for card in odds.values())
    assert (gm.book, table.campaign.events.count(), table.read("Luis", "health")) == (before, events, "")


@pytest.mark.parametrize(("name", "said"), [("Cegado", "Cegado"), ("Venda", "Venda"), ("Rumores", "Silencio")])
def test_a_saved_entry_is_tried_on_its_page(gm, name, said):
    trial = gm.get("entry", gm.entry(name).key, **{"try": ""}).context["trial"]
    assert said in trial.samples[0].card
