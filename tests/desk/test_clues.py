import pytest

from campaigns.audiences import GM_ALONE, Readers
from campaigns.ids import new_key
from chronicle.pages.actions import PageInput, save_page
from posts.actions.void import void_event
from posts.models import Holding
from posts.writing.draft import PostRefused
from tests.audit import discrepancies
from tests.desk.preparing import PDF, clue, days_pass, friday, pdf, prepare, readers, url
from tests.jobs.worker import downloaded
from tests.leaks.plot import NOTICING
from tests.notices import office
from tests.table import CASTS, Table
from tests.transfer.archive import saga


def give(table, who, page, *to, **fields):
    data = {"to": [table[name].key for name in to], "key": new_key()} | fields
    return table.client(who).post(url(table, "chronicle:give", page.key), data)


def test_a_tag_gives_it_with_a_card_and_one_notice_that_nobody_else_gets(table, settings):
    office.open_mail(settings)
    office.subscribe(table.user("Ana"))
    page = clue(table, text="Ven. [privado=Ana]Sola.[/privado] [idioma=latín]Cave.[/idioma]")
    assert readers(table, page) == []
    table.post("GM", "[entregar carta, a Ana]")
    office.deliver()
    assert "La carta" in office.whole(office.mails(table.user("Ana"))[-1])
    assert ["La carta" in headline for headline in office.told(table.user("Ana"))].count(True) == 1
    assert (readers(table, page), office.told(table.user("Luis"))) == (["Ana"], [])
    assert page.get_absolute_url() in table.page("Ana")
    assert url(table, "chronicle:clues") not in table.page("Luis")
    read = table.client("Ana").get(page.get_absolute_url()).text
    assert ("Sola." in read, "Cave." in read) == (True, True)
    assert "La carta" in table.client("Ana").get(url(table, "chronicle:search"), {"q": "sola"}).text


@pytest.mark.parametrize(("system", "whom"), [("wod", ""), ("hitos", ", a todos"), ("custom", ", a Ana y Luis")])
def test_in_a_perception_passage_it_goes_to_those_who_notice(db, system, whom):
    table = Table(system, CASTS[system] | {"Eva": {}})
    page, (traits, dice) = clue(table), NOTICING[system]
    table.post("GM", f"[percibir={traits}]Un papel. [entregar La carta{whom}][/percibir]", dice)
    assert readers(table, page) == ["Ana"]


def test_in_a_private_passage_it_goes_to_its_readers(table):
    page = clue(table)
    table.post("GM", "[privado=Luis][entregar La carta][/privado]")
    assert readers(table, page) == ["Luis"]


def test_a_power_gives_what_its_user_does_not_know_of(db):
    book = {"powers": {"Visión": {"success": "[entregar La carta]"}}}
    table = Table("wod", CASTS["wod"] | {"Ana": {"powers": ["Visión"]}}, book)
    page = clue(table)
    table.post("Ana", "[usar Visión]")
    assert (readers(table, page), "La carta" in table.page("Ana"), "La carta" in table.page("Luis")) == (
        ["Ana"],
        True,
        False,
    )


def test_an_aspect_that_turns_the_roll_takes_it_back(db):
    book = {"powers": {"Visión": {"roll": "Intelecto, dif 12", "failure": "[entregar La carta]"}}}
    table = Table("hitos", CASTS["hitos"] | {"Ana": {"powers": ["Visión"], "aspects": ["Vidente"]}}, book)
    page = clue(table)
    table.post("Ana", "[usar Visión]", [1, 2, 10])
    assert readers(table, page) == ["Ana"]
    table.post("Ana", "[aspecto Vidente]")
    assert readers(table, page) == []


@pytest.mark.parametrize(
    ("who", "text", "code"),
    [
        ("GM", "[entregar La carta]", "handout.to_whom"),
        ("GM", "[entregar El bando, a Ana]", "handout.public"),
        ("Luis", "[entregar La carta, a Ana]", "name.nearest"),
        ("Luis", "[entregar El diario, a Ana]", "name.nearest"),
    ],
)
def test_refusals_name_nothing_that_their_reader_lacks(table, who, text, code):
    clue(table), clue(table, "El bando", readers=None)
    with pytest.raises(PostRefused) as refused:
        table.post(who, text)
    [mistake] = refused.value.mistakes
    assert (mistake.code, mistake.params.get("nearest", "El bando")) == (code, "El bando")


def test_a_player_passes_it_on_once_and_learns_nothing_of_who_had_it(db):
    table = Table("wod", CASTS["wod"] | {"Eva": {}})
    page, once = clue(table, readers=Readers(frozenset({table["Eva"].key}))), new_key()
    assert give(table, "Luis", page, "Ana").status_code == 404
    table.post("GM", "[combate todos, declarado]")
    give(table, "GM", page, "Ana")
    shown = table.client("Ana").get(page.get_absolute_url())
    assert ("Eva" in shown.context["readers"], len(shown.context["give"].fields["to"].choices)) == (False, 2)
    events = table.events.count()
    for _click in range(2):
        give(table, "Ana", page, "Luis", giver=table["Ana"].key, key=once)
    assert (readers(table, page), table.events.count()) == (["Ana", "Luis", "Eva"], events + 1)
    assert "La carta" not in table.page("Eva")


def test_a_void_or_the_table_takes_it_back(table):
    page = clue(table)
    table.post("GM", "[entregar La carta, a Ana]")
    void_event(table.viewer("GM"), table.events.last(), "Error")
    office.work()
    assert (readers(table, page), office.count(table.user("Ana")) == len(office.told(table.user("Ana")))) == ([], True)
    give(table, "GM", page, "Ana", "Luis")
    table.client("GM").post(url(table, "chronicle:take_back", page.key), {"to": table["Ana"].key})
    assert (readers(table, page), list(discrepancies())) == (["Luis"], [])


def test_a_pdf_is_a_download_for_those_who_have_its_page(table):
    gm, new = table.client("GM"), {"title": "El plano", "text": "Del faro.", "key": new_key()}
    refused = gm.post(url(table, "chronicle:clues"), new | {"pdf": pdf(b"<html>")})
    assert (list(refused.context["form"].errors), "Del faro." in refused.text) == (["pdf"], True)
    gm.post(url(table, "chronicle:clues"), new | {"pdf": pdf()})
    page = table.campaign.pages.get(kind="handout")
    gm.post(url(table, "chronicle:edit_page", page.key), new | {"kind": "handout", "who": "gm", "text": "Otro."})
    give(table, "GM", page, "Ana")
    ana, luis = (table.client(name).get(url(table, "chronicle:pdf", page.key)) for name in ("Ana", "Luis"))
    assert (ana.getvalue(), ana["Content-Disposition"]) == (PDF, 'attachment; filename="el-plano.pdf"')
    assert luis.status_code == 404


def test_an_archive_keeps_the_desk_but_sets_no_time(table):
    gm = table.client("GM")
    gm.post(url(table, "chronicle:clues"), {"title": "El plano", "key": new_key(), "pdf": pdf()})
    give(table, "GM", table.campaign.pages.get(), "Ana")
    prepare(table, "Amanece.", publish_at=friday())
    gm.post(url(table, "desk:note", table.scene.key), {"text": "Miente."})
    copy = saga.imported(saga.exported(table.campaign))
    prepared = copy.prepared_posts.get()
    assert (prepared.text, prepared.planned.title, prepared.publish_at) == ("Amanece.", "El faro", None)
    with copy.pages.get().pdf as file:
        assert file.read() == PDF
    assert Holding.objects.get(character__campaign=copy).character.name == "Ana"
    assert copy.scenes.get(title="El puerto").gm_note.text == "Miente."


def test_powers_and_drafts_follow_a_clue_that_is_renamed(db):
    book = {"powers": {"Visión": {"success": "[entregar La carta]"}}}
    table = Table("wod", CASTS["wod"] | {"Ana": {"powers": ["Visión"]}}, book)
    page = clue(table)
    prepare(table, "[entregar la carta, a Luis]", publish_at=friday())
    for title in ("El billete", "La nota"):
        save_page(table.viewer("GM"), page.key, PageInput(title, "Ven.", "clue", GM_ALONE))
    table.post("Ana", "[usar Visión]")
    days_pass()
    assert readers(table, page) == ["Ana", "Luis"]
    with pytest.raises(PostRefused):
        table.post("Ana", "[entregar El billete, a Luis]")
    other = clue(table, "El billete")
    table.post("GM", "[entregar El billete, a Luis]")
    assert readers(table, other) == ["Luis"]


@pytest.mark.parametrize(("format", "address"), [("html", "#page-{}"), ("epub", "page-{}-1.xhtml")])
def test_in_a_book_its_card_leads_to_the_appendix(table, format, address):
    page = clue(table)
    table.post("GM", "[entregar carta, a Ana]")
    data = downloaded(table.client("Ana"), url(table, f"books:{format}")).getvalue()
    text = (b"".join(saga.unzipped(data).values()) if format == "epub" else data).decode(errors="replace")
    assert text.count(f'<a href="{address.format(page.key)}"') == 2  # the contents have the other
    assert page.get_absolute_url() not in text
