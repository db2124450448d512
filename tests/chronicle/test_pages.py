import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.audiences import GM_ALONE, Readers
from characters.actions.edit import editing_sheet
from chronicle.models import Page
from tests.chronicle.shelf import get, main, page, url
from tests.open_form import OpenForm

FORM = {"title": "Carta", "kind": "handout", "text": "Querida Ana", "who": "all", "key": "a1b2c3d4e5"}


def send(table, existing=None, client=None, **changes):
    address = url(table, "edit_page", existing.key) if existing else url(table, "new_page")
    return (client or table.client("GM")).post(address, FORM | changes)


def editor(table, made):
    return OpenForm(table.client("GM"), url(table, "edit_page", made.key))


def test_a_page_has_markup_and_passages_but_runs_no_tag(table):
    text = "**Sal** [tirada 1d6] \\[tirada 2, oculta] <script> [privado=Ana]oro[/privado] [idioma=latín]ave[/idioma]"
    made = page(table, "Ciudad", text)
    ana, luis = (main(get(table, name, "page", made.key)) for name in ("Ana", "Luis"))
    assert "<strong>Sal</strong> [tirada 1d6] [tirada 2, oculta] &lt;script&gt;" in luis
    assert [bool(re.search(rf"\b{word}\b", html)) for html in (ana, luis) for word in ("oro", "ave")] == [1, 1, 0, 0]
    assert not table.events.exists()


def test_a_pages_audience(table):
    letter = page(table, "Carta", "Ven", readers=Readers(frozenset({table["Ana"].key})))
    plan = page(table, "Plan", "Trampa", readers=GM_ALONE)
    for name, read in {"GM": [letter, plan], "Ana": [letter], "Luis": []}.items():
        assert [one for one in (letter, plan) if get(table, name, "page", one.key).status_code == 200] == read
        assert [one for one in (letter, plan) if one.key in main(get(table, name, "home"))] == read


def test_only_the_gm_writes(table):
    made, ana = page(table, "Ciudad", "Sal"), table.client("Ana")
    answers = [send(table, client=ana), send(table, made, ana), ana.get(url(table, "edit_page", made.key))]
    answers += [ana.post(url(table, route, made.key)) for route in ("move_page", "delete_page")]
    assert {answer.status_code for answer in answers} == {404}
    assert table.campaign.pages.get().text == "Sal"


def test_a_preview_saves_nothing_and_a_double_click_one_page(table):
    assert "<em>Ana</em>" in send(table, text="*Ana*", preview="yes").text
    assert not table.campaign.pages.exists()
    new = OpenForm(table.client("GM"), url(table, "new_page"))
    assert new.save(title="Carta", text="Ven").url == new.save().url
    assert table.campaign.pages.count() == 1


@pytest.mark.parametrize(
    "change",
    [
        {"text": "Querida [privado=Nadie]x[/privado]"},
        {"text": "Querida [privado=Ana]x"},
        {"text": "Querida [percibir=Astucia]x[/percibir]"},
        {"text": "Querida [tirada 5, oculta]"},
        {"title": " "},
        {"who": "some"},
        {"picture": SimpleUploadedFile("mapa.png", b"no")},
    ],
)
def test_a_refusal_hands_the_text_back(table, change):
    response = send(table, **change)
    assert response.context["form"].errors
    assert (FORM | change)["text"] in response.text
    assert not table.campaign.pages.exists()


def test_ticking_readers_without_choosing_them_publishes_nothing(table):
    assert "who" in send(table, characters=[table["Ana"].key]).context["form"].errors


def test_two_editors_lose_neither_text(table):
    made = page(table, "Carta", "Primera")
    first, second = editor(table, made), editor(table, made)
    first.save(text="Segunda")
    clash = second.refused(text="Tercera")
    assert ("Segunda" in clash.text, "Tercera" in clash.text) == (True, True)
    assert table.campaign.pages.get().text == "Segunda"
    clash.save()
    assert [*made.versions.values_list("text", flat=True), table.campaign.pages.get().text] == [
        "Primera",
        "Segunda",
        "Tercera",
    ]


def test_the_text_outlives_a_sign_in_and_the_pages_deletion(table):
    made, client = page(table, "Carta", "Primera"), table.client("anonymous")
    assert "/accounts/" in send(table, made, client).url
    client.force_login(table.user("GM"))
    assert FORM["text"] in client.get(url(table, "edit_page", made.key)).text
    assert table.campaign.pages.get().text == "Primera"
    client.post(url(table, "delete_page", made.key))
    assert not table.campaign.pages.exists()
    send(table, made, client)
    assert table.campaign.pages.get().text == FORM["text"]


def test_pages_move_within_their_section(table):
    a, _, c = page(table, "a", ""), page(table, "b", "", kind="rules"), page(table, "c", "")
    table.client("GM").post(url(table, "move_page", c.key), {"way": "up"})
    assert list(table.campaign.pages.filter(kind="lore")) == [c, a]


def test_a_picture_has_the_audience_of_its_place(table):
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, "PNG")
    send(table, picture=SimpleUploadedFile("mapa.png", file.getvalue()))
    made = table.campaign.pages.get()
    address = re.search(r'<img src="([^"]+)"', main(get(table, "Luis", "page", made.key)))[1]

    def served():
        answers = [table.client(name).get(address) for name in ("Ana", "Luis")]
        return [answer.status_code for answer in answers if answer.getvalue()]

    assert served() == [200, 200]
    send(table, made, text=f"[privado=Ana]{made.text}[/privado]")
    assert served() == [200, 404]


def test_a_passage_inside_another_language_does_not_name_its_readers(table):
    table.stage.cast("Obispo", {"npc": True, "languages": ["latín"]})
    made = page(table, "Misal", "[idioma=latín][privado=Ana, Obispo]benedictus[/privado][/idioma]")
    html = main(get(table, "Ana", "page", made.key))
    assert ("benedictus" in html, "Obispo" in html) == (True, False)


def test_words_do_not_reach_readers_who_were_added_while_they_were_written(table):
    made = page(table, "Plan", "Trampa", readers=GM_ALONE)
    first, second = editor(table, made), editor(table, made)
    first.save(who="all")
    assert second.refused(text="El traidor es Luis").data["who"] == ["all"]
    assert table.campaign.pages.get().text == "Trampa"


def test_a_picture_outlives_a_mistake(table):
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, "PNG")
    new = OpenForm(table.client("GM"), url(table, "new_page"))
    new.refused(text="Mapa", picture=SimpleUploadedFile("mapa.png", file.getvalue())).save(title="Mapa")
    assert table.campaign.pages.get().pictures.count() == 1


def rename(table, who, name):
    with editing_sheet(table[who], None) as character:
        character.name = name
        character.save()


def readers_of(table, made, word):
    return [name for name in ("Ana", "Luis") if word in main(get(table, name, "page", made.key))]


@pytest.mark.parametrize("name_is_taken", [False, True])
@pytest.mark.parametrize("history", ["renamed first", "opened first", "put away", "from an old archive"])
def test_a_secret_stays_with_a_character_who_is_renamed(table, history, name_is_taken):
    readers = GM_ALONE if history == "put away" else None
    made = page(table, "Ciudad", "Sal. [privado=ana]zafiro[/privado] [privado=Matón]x[/privado]", readers=readers)
    opened = editor(table, made)
    if history == "from an old archive":
        Page.objects.update(names={})
    rename(table, "Ana", "Berta, la Roja")
    if name_is_taken:
        rename(table, "Luis", "Ana")
    for addition in (" Mar.", " Sol."):
        if history != "opened first" or addition == " Sol.":
            opened = editor(table, made)
        opened.save(text=opened.data["text"][0] + addition, who="all")
        assert readers_of(table, made, "zafiro") == ["Ana"]
    assert table.campaign.pages.get().text == (
        'Sal. [privado="Berta, la Roja"]zafiro[/privado] [privado=Matón]x[/privado] Mar. Sol.'
    )
