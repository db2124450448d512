import io
import re
import shutil
import subprocess
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from markdown_it import MarkdownIt

from characters.actions.manage import hand_over
from chronicle.books import as_epub, contents
from posts.actions.pictures import upload_picture
from tests.jobs.worker import downloaded
from tests.table import Table
from tests.transfer.archive.saga import png, saga, unzipped

FORMATS = ["html", "epub", "markdown"]
# What a browser forgives and XML does not.
AWKWARD = [
    "*Salto [tirada 1d6] y [privado=Ana]caigo[/privado]* <b>&amp; \x0b\ufffe [notas]Hoy no.[/notas]",
    "# Un título [tirada 1d6] [spoiler=Ojo]Era él.[/spoiler]\n\n"
    "| a | b |\n|--:|---|\n| [tirada 1d6] | [notas]x[/notas] |",
    "[b][privado=Ana]Uno\n\n- dos\n\n---\n\n## tres[/privado][/b] [quote=Luis]Hola[/quote]\n\n3. a\n4. b",
    "[Ahí](https://ejémplo.org/a%b|{c}?d=é#e#f) [yo](/help/) [no](https://a_b^/)",
    "[![x](https://example.org/a.png)](https://example.org)",
]


def book(table, reader, format):
    response = downloaded(table.client(reader), reverse(f"books:{format}", args=[table.campaign.key]))
    assert response.status_code == 200
    assert "attachment" in response["Content-Disposition"]
    return response.getvalue()


def as_page(data, format):
    """Any of the three, as a reader would get it."""
    if format == "epub":
        data = b"".join(
            re.search(b"<body>.*</body>", page, re.S)[0] for name, page in unzipped(data).items() if ".xhtml" in name
        )
    html = MarkdownIt().enable("strikethrough").render(data.decode()) if format == "markdown" else data.decode()
    return BeautifulSoup(html, "html.parser")


def words(data, format):
    return " ".join(as_page(data, format).get_text().split())


@pytest.mark.parametrize("format", FORMATS)
def test_a_book_has_the_whole_story_as_its_reader_may_read_it(db, format):
    table = saga()
    data = book(table, "Ana", format)
    hers, his = words(data, format), words(book(table, "Luis", format), format)
    in_order = [
        "Lleva un paraguas roto",
        "Todo empezó aquí",
        "Llueve",
        "—¿Quién anda ahí?",
        "Ana ataca a Matón",
        "un faro",
    ]
    for text in (hers, his):
        assert sorted(in_order, key=text.index) == in_order
    for secret in ("Ves una llave", "El sótano", "Bajo sola", "Está apagado"):
        assert (secret in hers, secret in his) == (True, False)
    assert ("Escondite" in hers, "Escondite" in his) == (False, True)
    page = as_page(data, format)
    assert page.find("img", alt="El mapa")["src"].startswith("picture-" if format == "epub" else "data:image/webp")
    assert "daño" in page.find("s").text.lower() or "Luis" in page.find("s").text


def test_the_html_book_needs_nothing_from_outside_and_its_contents_lead_somewhere(db):
    table = saga()
    table.post("GM", "![Lejos](https://example.org/a.png)")
    html = book(table, "Ana", "html").decode()
    assert set(re.findall(r'(?:src=|url\()"(\w+:|.)', html)) == {"data:"}
    assert html.count(f'[data-portrait="{table["Ana"].key}"]') == 1
    page = BeautifulSoup(html, "html.parser")
    assert [link["href"][1:] for link in page.nav.find_all("a")] == [one["id"] for one in page.find_all("section")]


def test_a_pasted_address_does_not_bring_someone_elses_secret_picture(table):
    picture = upload_picture(table.viewer("GM"), table.scene, png())
    table.post("GM", f"![Mapa]({picture.get_absolute_url()})", to=["Ana"])
    table.post("Luis", f"![A ver]({picture.get_absolute_url()})")
    assert [b"data:image" in book(table, name, "html") for name in ("Ana", "Luis")] == [True, False]


def test_typed_marks_stay_text_in_markdown(table):
    typed = r"- Hola, <script>x()</script> \*a\* \[b\](https://example.org)"
    table.post("Ana", typed)
    assert "- Hola, <script>x()</script> *a* [b](https://example.org)" in words(
        book(table, "Ana", "markdown"), "markdown"
    )


def test_a_long_scene_is_whole_across_batches_and_files(table, monkeypatch):
    monkeypatch.setattr(contents, "POSTS_AT_ONCE", 2)
    monkeypatch.setattr(as_epub, "CHARACTERS_A_FILE", 500)
    for number in range(7):
        table.post("Ana", f"Mensaje {number}.")
    data = book(table, "Luis", "epub")
    assert re.findall(r"Mensaje (\d)", words(data, "epub")) == list("0123456")
    assert sum("scene-" in name for name in unzipped(data)) > 1


@pytest.mark.parametrize("format", FORMATS)
def test_only_members_get_one(table, format):
    table.campaign.public = True
    table.campaign.save()
    assert "Ensayo" in words(book(table, "spectator", format), format)
    assert table.client("outsider").get(reverse(f"books:{format}", args=[table.campaign.key])).status_code == 404


@pytest.fixture
def awkward_epub(db):
    table = saga()
    table.campaign.name, table.campaign.description = "Sal & <sombra>\x01", "Una <historia>."
    table.campaign.save()
    for text in AWKWARD:
        table.post("GM", text)
    return book(table, "GM", "epub")


def test_the_epub_is_well_formed(awkward_epub):
    first = zipfile.ZipFile(io.BytesIO(awkward_epub)).infolist()[0]
    assert (first.filename, first.compress_type) == ("mimetype", zipfile.ZIP_STORED)
    pages = [
        ElementTree.fromstring(data) for name, data in unzipped(awkward_epub).items() if name.endswith(("ml", "opf"))
    ]
    assert "Sal & <sombra>" in {title.text for page in pages for title in page.findall(".//{*}title")}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("epubcheck"), reason="It needs epubcheck on PATH.")
def test_the_epub_passes_epubcheck(awkward_epub, tmp_path):
    (tmp_path / "book.epub").write_bytes(awkward_epub)
    program = Path(shutil.which("epubcheck")).resolve()
    # Debian's is the bare jar.
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar", program] if program.suffix == ".jar" else [program]
    done = subprocess.run([*command, "--failonwarnings", tmp_path / "book.epub"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_declaration_that_was_carried_out_is_told_once(table):
    table.post("GM", "[combate Ana y Matón, declarado]")
    table.post("Ana", "Carga. [ataque Matón, impetuoso] Y calla.")

    def told():
        return re.search(r"Carga\..*Y calla", as_page(book(table, "Luis", "html"), "html").get_text(), re.S)[0]

    assert told().count("Ana ataca") == 1
    table.post("GM", "[turno]")
    assert (told().count("Ana ataca"), "Declarada" in told(), "éxito" in told()) == (1, False, True)


def test_the_cast_credits_everyone_who_played_and_a_card_says_a_thing_once(table):
    first, second = table["Ana"].player, table["Luis"].player
    table.post("Ana", "Hasta aquí llegué.")
    hand_over(table.viewer("GM"), table["Ana"], npc=False, player=second)
    table.post("GM", "[daño Ana, 7 letal]")
    page = as_page(book(table, "GM", "html"), "html")
    assert page.select(".player")[0].text == f"Personaje de {first.name} y {second.name}"
    assert page.text.count("se desangra") == 1


def test_a_replaced_roll_leaves_in_the_book_what_it_did_to_others(db):
    table = Table("hitos", {"Ana": {"arcane": {"Nigromancia": 4}, "aspects": ["Terca"]}, "Luis": {}})
    table.post("Ana", "[arcano Nigromancia, uso intermedio]", [2, 3, 4] * 2)
    table.post("Ana", "[aspecto Terca]")
    assert "Luis: Estabilidad Mental 21 → 19" in words(book(table, "Luis", "html"), "html")
