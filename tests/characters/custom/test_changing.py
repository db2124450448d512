"""The GM changes the game in its forms, in the middle of a campaign."""

import tomllib

import pytest
from django.urls import reverse
from django.utils import translation

from campaigns.models import Campaign
from characters.custom.actions import last_change
from characters.custom.forms import CheckForm
from characters.custom.storage import game_of, input_name
from posts.actions.void import void_event
from rulebook import files
from rulebook.packs import packs_for
from rules.custom.reading import read_game
from rules.results import Outcome
from tests.audit import discrepancies
from tests.characters.admin.pages import open_sheet
from tests.open_form import OpenForm
from tests.rulebook.pages import Pages, words
from tests.table import Table

BOOK = {
    "sheet": {
        "numbers": {"FUE": 10, "DES": 10, "Nivel": 1, "Sigilo": 0},
        "derived": {"mFUE": "(FUE - 10) / 2"},
        "counters": {"PG": "6 + 4 * Nivel", "Suerte": 3},
        "texts": ["Clase"],
        "health": "PG",
    },
    "powers": {
        "Golpe": {"needs": {"FUE": 1}, "cost": {"Suerte": 1}, "roll": "Sigilo", "success": "[daño yo, {FUE - 15}]"}
    },
}


@pytest.fixture
def table(db):
    table = Table("custom", {"Ana": {"FUE": 16, "Sigilo": 2, "Clase": "Pícara"}, "Luis": {}}, book=BOOK)
    table.post("GM", "[daño Ana, 3]")
    yield table
    assert not list(discrepancies())


def address(table, page, name=""):
    return reverse(f"game:{page}", args=[table.campaign.key]) + f"?name={name}"


def form(table, page, name=""):
    return OpenForm(table.client("GM"), address(table, page, name))


def counters(table, name):
    return {one.name: (one.value, one.maximum) for one in table[name].counters.all()}


def undo(table):
    void_event(table.viewer("GM"), last_change(table.viewer("GM")), "Error")


def test_a_renamed_field_keeps_its_values_and_answers_to_both_names(table):
    for old, new in {"FUE": "Fuerza", "PG": "Vida", "Suerte": "Fortuna", "Clase": "Oficio"}.items():
        form(table, "field", old).save(name=new)
    assert game_of(table.campaign.pk).sheet_table.derived == {"mFUE": "(Fuerza - 10) / 2"}
    assert (table.read("Ana", "Fuerza"), table.read("Ana", "mFUE")) == (16, 3)
    table.post("Ana", "[usar Golpe] [gastar Suerte]", [20])
    assert counters(table, "Ana") == {"Vida": (6, 10), "Fortuna": (1, 3)}
    assert "Pícara" in table.client("Ana").get(table["Ana"].get_absolute_url()).text


def test_a_new_field_may_take_a_former_name_without_its_values(table):
    form(table, "field", "FUE").save(name="Fuerza")
    form(table, "field").save(name="FUE, Vigor", default="4")
    assert [table.read("Ana", name) for name in ("Fuerza", "FUE", "Vigor")] == [16, 4, 4]


@pytest.mark.parametrize("name", ["Sigilo", "PG", "Clase"])
def test_removing_says_who_holds_it_and_can_be_undone(table, name):
    gm, page = table.client("GM"), table["Ana"].get_absolute_url()
    asking = gm.get(address(table, "remove_field", name)).text
    assert ("1 ficha" if name == "Clase" else "2 fichas") in asking
    assert ("Golpe" in asking) == (name == "Sigilo")
    assert f">{name}</" in gm.get(page).text.partition('id="powers"')[0]
    gm.post(address(table, "remove_field", name), follow=True)
    assert f">{name}</" not in gm.get(page).text.partition('id="powers"')[0]
    undo(table)
    assert (table.read("Ana", "Sigilo"), counters(table, "Ana")["PG"]) == (2, (7, 10))
    assert "Pícara" in gm.get(page).text


def test_what_a_formula_uses_cannot_be_removed(table):
    response = table.client("GM").post(address(table, "remove_field", "FUE"), follow=True)
    assert "mFUE: La ficha no tiene" in response.text
    assert table.read("Ana", "FUE") == 16


def test_a_new_default_or_formula_loses_nothing(table):
    form(table, "field", "DES").save(default="12")
    form(table, "field", "PG").save(formula="8 + 4 * Nivel")
    form(table, "field", "mFUE").save(sort="numbers")
    form(table, "field").save(name="Furia", sort="counters", formula="mFUE")
    assert (table.read("Luis", "DES"), table.read("Ana", "mFUE")) == (10, 3)
    assert counters(table, "Ana") == {"PG": (9, 12), "Suerte": (3, 3), "Furia": (3, 3)}
    assert "Furia" not in counters(table, "Luis")
    form(table, "field", "Sigilo").save(sort="derived", formula="DES / 2")
    assert table.read("Ana", "Sigilo") == 5


def test_a_circle_is_refused_and_the_form_keeps_its_text(table):
    page = form(table, "field", "FUE").refused(sort="derived", formula="mFUE + 1")
    assert "círculo" in page.text
    assert page.data["formula"] == ["mFUE + 1"]


def test_a_preview_saves_nothing(table):
    assert "Vuelo" in form(table, "field").send(name="Vuelo", preview="on").text
    odds = form(table, "check").send(**{"dice": "1d4 + {value}", "trial-value": "7", "preview": "on"}).text
    assert "50" in odds
    assert (last_change(table.viewer("GM")), game_of(table.campaign.pk).find("Vuelo")) == (None, None)


def test_the_check_is_changed_in_its_form(table):
    def rows(field, *typed):
        return {f"{field}.{place}": list(cells) for place, cells in enumerate(zip(*typed, strict=True))}

    outcomes = rows(
        "outcomes",
        ("1", "total >= difficulty", "success", ""),
        ("2", "", "", ""),
        ("", "", "failure", ""),
        ("0", "natural >= 19", "exceptional", "<b>Ole"),
    )
    for said, wrong in {
        "«doble»": rows("ways", ("doble", "", "", "")),
        "dos veces": rows("difficulties", ("Fácil", "5"), ("facil", "6")),
        "60": rows("difficulties", ("x" * 61, "5")),
        "«primero»": rows("outcomes", ("primero", "", "success", "")),
    }.items():
        assert said in str(form(table, "check").send(**wrong).context["form"].errors)
    form(table, "check").save(**outcomes, **rows("ways", ("doble", "2d20kh1", "Suerte", "")))
    assert [one.outcome for one in game_of(table.campaign.pk).check.verdicts] == ["exceptional", "success", "failure"]
    table.post("Ana", "[tirada Sigilo, doble]", [3, 19])
    assert "&lt;b&gt;Ole" in table.page("Luis")
    assert counters(table, "Ana")["Suerte"] == (2, 3)


@pytest.mark.parametrize("pack", ["d20", "percentile", "2d6", "fate"])
def test_the_form_gives_back_a_starters_check_unchanged(pack):
    game = read_game(packs_for("custom")[pack].book.sections)
    page = CheckForm(game=game, outcomes={one.value: one.value for one in Outcome})
    sent = {field.name: value for field in page.visible_fields() if (value := field.value()) is not None}
    page = CheckForm(sent, game=game, outcomes={})
    assert page.is_valid()
    assert page.draft().read().check_table == game.check_table


def test_fields_are_grouped_and_ordered(table):
    gm = table.client("GM")
    for name in ("Cuerpo", "Oficio"):
        form(table, "group").save(name=name)
    for name in ("FUE", "DES"):
        form(table, "field", name).save(group="Cuerpo")
    for sent in (
        {"raise_field": "DES"},
        {"raise_group": "Oficio"},
        {"raise_field": "Sigilo"},
        {"remove_group": "Oficio"},
    ):
        gm.post(address(table, "arrange"), sent)
    names = [[one.name for one in group.fields] for group in game_of(table.campaign.pk).groups]
    assert names[:3] == [["DES", "FUE"], ["Clase"], ["Sigilo", "Nivel"]]


def test_two_open_forms_keep_both_changes(table):
    one, other = form(table, "field", "FUE"), form(table, "field", "FUE")
    one.save(name="Fuerza")
    other.save(most="18")
    assert (found := game_of(table.campaign.pk).find("FUE")).name == "Fuerza"
    assert found.options.most == 18


def test_only_the_gm_reaches_the_forms(table):
    ana = table.client("Ana")
    for page in ("sheet", "field", "remove_field", "group", "arrange", "check"):
        assert ana.post(address(table, page, "DES"), {"raise_field": "DES"}).status_code == 404, page


def test_the_admin_edits_typed_rows_and_counters_follow(table):
    page = open_sheet(table, "Ana")
    table.post("GM", "[daño Ana, 1]")
    page.save({f"custom_sheet-0-{input_name(name)}": value for name, value in {"Nivel": "3", "mFUE": "9"}.items()})
    assert (counters(table, "Ana")["PG"], table.read("Ana", "mFUE")) == ((14, 18), 9)
    open_sheet(table, "Ana").save(
        {f"custom_sheet-0-{input_name(name)}": value for name, value in {"FUE": "12", "mFUE": ""}.items()}
    )
    assert table.read("Ana", "mFUE") == 1
    assert (
        "16 → 12" in table.client("Ana").get(reverse("posts:history", args=[table.campaign.key, table["Ana"].key])).text
    )


@pytest.mark.parametrize(("language", "name"), [pytest.param("es", "PG", marks=pytest.mark.slow), ("en", "HP")])
def test_a_starter_game_is_kept_in_the_language_of_its_gm_and_passed_on_as_a_file(table, language, name):
    user = table.user("Ana")
    user.language = language
    user.save()
    table.client("Ana").post(reverse("campaigns:start"), {"name": "Otra", "system": "d20", "public": "False"})
    campaign = Campaign.objects.get(name="Otra")
    assert game_of(campaign.pk).health.name == name
    with translation.override(language):
        copy = Table("custom", {"Ana": {"Nivel": 0}}, book=tomllib.loads(files.exported(campaign)))
    assert files.exported(copy.campaign) == files.exported(campaign)
    copy.post("GM", "[aparecer Goblin, 2]")
    assert [(one.name, one.value) for one in copy.campaign.characters.last().counters.all()] == [(name, 7)]


def test_a_file_changes_the_game_after_a_preview(table):
    pages, file = Pages(table), files.exported(table.campaign)
    assert "círculo" in words(pages.upload(file.replace("(FUE - 10) / 2", "mFUE")))
    review = pages.upload(
        file.replace("DES = 10\n", "").replace("Sigilo = 0", "Acecho = 0") + '[sheet.fields.Acecho]\nalso = ["Sigilo"]'
    )
    assert "«Sigilo» pasa a ser «Acecho»" in words(review)
    assert "Se quita «DES»: lo tienen 2 fichas" in words(review)
    pages.confirm(review)
    assert table.read("Ana", "Acecho") == 2
    pages.undo()
    assert (table.read("Ana", "Sigilo"), table.read("Ana", "DES")) == (2, 10)


def test_the_gm_is_told_of_entries_whose_way_is_gone(db):
    table = Table("custom", {})
    page = form(table, "check")
    page.save(**{f"ways.{place}": page.data[f"ways.{place}"][1:] for place in range(4)})
    assert "Cegado, Invisible" in page.client.get(address(table, "check")).text
