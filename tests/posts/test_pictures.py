from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from posts.actions import pictures
from posts.actions.edit import delete_post, edit_post
from posts.models import Picture
from posts.writing.quoting import quotation
from tests.posts.composing import png

EVERYONE = {"Ana", "Luis", "GM", "spectator"}


def upload(table, name, content=None):
    file = SimpleUploadedFile("mapa.png", content or png())
    return table.client(name).post(table.url("upload"), {"picture": file})


def seen_by(table, address):
    names = [*EVERYONE, "outsider", "anonymous"]
    return {name for name in names if table.client(name).get(address).getvalue().startswith(b"RIFF")}


@pytest.fixture
def address(table):
    return upload(table, "Ana").json()["address"]


def test_before_publishing_only_its_uploader_and_the_gm_see_it(table, address):
    assert seen_by(table, address) == {"Ana", "GM"}


@pytest.mark.parametrize(
    ("text", "to", "readers"),
    [
        ("![mapa]({})", None, EVERYONE),
        ("[img]{}[/img]", ["Luis"], {"Ana", "Luis", "GM"}),
        ("Hola [privado]![mapa]({})[/privado]", None, {"Ana", "GM"}),
        ("Hola [privado=Luis]![mapa]({})[/privado]", None, {"Ana", "Luis", "GM"}),
    ],
)
def test_it_has_the_audience_of_its_place(table, address, text, to, readers):
    table.post("Ana", text.format(address), to=to)
    assert seen_by(table, address) == readers


def test_a_private_scene_keeps_its_pictures(table, address):
    table.post("Ana", f"![mapa]({address})", scene=table.stage.scene("El sótano", ["Ana"], private=True))
    assert seen_by(table, address) == {"Ana", "GM"}


def test_pasting_anothers_secret_picture_does_not_widen_it(table, address):
    table.post("Ana", f"![mapa]({address})", to=["Luis"])
    table.post("Luis", f"![mapa]({address})")
    assert "spectator" not in seen_by(table, address)


def test_it_comes_and_goes_with_edits(table, address):
    post, ana = table.post("Ana", "Hola."), table.viewer("Ana")
    edit_post(ana, table.scene, post, f"![mapa]({address})")
    assert seen_by(table, address) == EVERYONE
    delete_post(ana, table.scene, post)
    assert seen_by(table, address) == {"Ana", "GM"}


def test_what_is_no_picture_is_refused_with_the_reason(table):
    response = upload(table, "Ana", b"<svg/>")
    assert (response.status_code, "JPEG" in response.json()["error"], Picture.objects.count()) == (400, True, 0)


def test_only_those_who_may_post_upload(table):
    assert upload(table, "spectator").status_code == 404


def test_the_daily_limit_is_named(table, address, monkeypatch):
    monkeypatch.setattr(pictures, "PICTURES_A_DAY", 1)
    assert "hasta 1 " in upload(table, "Ana").json()["error"]


def test_its_file_goes_with_it(address, django_capture_on_commit_callbacks):
    path = Path(Picture.objects.get().file.path)
    assert path.exists()
    with django_capture_on_commit_callbacks(execute=True):
        Picture.objects.all().delete()
    assert not path.exists()


@pytest.mark.parametrize("change", [delete_post, lambda *post: edit_post(*post, "Nada.")], ids=["deleted", "edited"])
@pytest.mark.parametrize(("to", "readers"), [(None, EVERYONE), (["Luis"], {"Ana", "GM"})], ids=["open", "secret"])
def test_a_quoted_picture_outlasts_its_post_but_goes_no_further(table, address, change, to, readers):
    post = table.post("Ana", f"![mapa]({address})", to=to)
    table.post("Luis", quotation(table.viewer("Luis"), post) + "Por aquí.")
    change(table.viewer("Ana"), table.scene, post)
    assert seen_by(table, address) == readers


@pytest.mark.parametrize(
    ("text", "to", "private"),
    [("[privado=Luis]{}[/privado]", None, False), ("{}", ["Luis"], False), ("{}", None, True)],
    ids=["passage", "post", "scene"],
)
@pytest.mark.parametrize("picture", ['![a "<b>"](HTTPS://example.org/a.png)', "[![a](https://example.org/a.png)](/)"])
def test_a_picture_from_another_site_is_not_loaded_inside_a_secret(table, text, to, private, picture):
    scene = table.stage.scene("El sótano", ["Ana", "Luis"], private=private)
    table.post("Ana", text.format(picture), to=to, scene=scene)
    prose = BeautifulSoup(table.page("Luis", scene), "html.parser").select_one("article .prose")
    assert "(imagen en example.org)" in prose.text
    assert [element.name for element in prose.select("img, b, a")] == ["a"]


def test_a_picture_from_another_site_shows_in_the_open(table):
    table.post("Ana", "![a](https://example.org/a.png) [privado=Luis]Mira.[/privado]")
    assert '<img src="https://example.org/a.png"' in table.page("Luis")
