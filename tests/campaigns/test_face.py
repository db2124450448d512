from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaigns.accents import INKS
from chronicle.books import as_epub, as_html
from chronicle.books.contents import Book
from transfer.archive.exporting import export_campaign
from transfer.archive.importing import import_campaign
from transfer.archive.leftovers import discard


def green_picture():
    file = BytesIO()
    Image.new("RGB", (50, 20), "#00c000").save(file, "PNG")
    return SimpleUploadedFile("cover.png", file.getvalue())


def dress(table, name="GM", **fields):
    response = table.client(name).post(reverse("campaigns:face", args=[table.campaign.key]), {"accent": "sea"} | fields)
    table.campaign.refresh_from_db()
    return response


def written(write, table):
    write(Book(table.viewer("Ana"), ""), file := BytesIO())
    return file


def test_a_face_shows_on_the_pages_the_home_page_the_book_and_in_the_archive(table):
    assert dress(table, "Ana").status_code == 404
    dress(table, cover=green_picture())
    ana, cover = table.client("Ana"), table.campaign.cover_url
    for page in (ana.get("/").text, ana.get(table.campaign.get_absolute_url()).text):
        assert cover in page
        assert 'data-accent="sea"' in page
    assert [table.client(name).get(cover).status_code for name in ("Ana", "outsider")] == [200, 404]

    html = written(as_html.write, table).getvalue().decode()
    assert INKS["sea"] in html
    assert "data:image/webp" in html.split('class="title-page"')[1].split("</header>")[0]
    with ZipFile(written(as_epub.write, table)) as epub:
        red, green, _blue = Image.open(epub.open("book/cover.jpg")).getpixel((600, 400))
    assert green > 150 > 50 > red

    export_campaign(table.viewer("GM"), archive := BytesIO())
    copy = import_campaign(table.user("outsider"), archive).campaign
    assert (copy.accent, default_storage.exists(copy.cover.name)) == ("sea", True)
    discard(table.campaign)
    assert not default_storage.exists(table.campaign.cover.name)


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("Una **noche**\nde lluvia", "Una <strong>noche</strong><br"),
        ("<b>Ojo</b> con [tirada 1d6]", "&lt;b&gt;Ojo&lt;/b&gt; con [tirada 1d6]"),
        ("Usad [privado]así[/privado] <i>", "Usad [privado]así[/privado] &lt;i&gt;"),
        ("Sin cerrar [privado=Ana", "Sin cerrar [privado=Ana"),
    ],
)
def test_a_description_is_formatted_and_one_from_before_still_reads_and_saves(table, stored, shown):
    table.campaign.description = stored
    table.campaign.save()
    gm = table.client("GM")
    assert shown in gm.get(table.campaign.get_absolute_url()).text
    form = {"name": "Otro nombre", "description": stored, "public": "False"}
    assert gm.post(reverse("campaigns:settings", args=[table.campaign.key]), form).status_code == 302


def test_a_new_description_takes_no_secret(table):
    form = {"name": "Ensayo", "description": "[privado]Es el farero.[/privado]", "public": "True"}
    response = table.client("GM").post(reverse("campaigns:settings", args=[table.campaign.key]), form)
    assert list(response.context["form"].errors) == ["description"]
