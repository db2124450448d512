import io
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import timezone
from PIL import Image

from campaigns import actions as campaign_actions
from notices.models import Kind, Notice
from posts.actions.edit import edit_post
from posts.models import Picture, Post
from tests.audit import discrepancies
from tests.jobs.worker import awaited, downloaded
from tests.notices.office import work
from tests.table import Table
from tests.transfer.past_posts.files import HEADER, ROWS, as_csv, as_zip, bring, discord_json, seen, send
from transfer.past_posts import actions
from transfer.past_posts.problems import SheetError
from transfer.past_posts.undoing import undo_import


def moved(table, text, to=""):
    """Returns the warnings."""
    return bring(table, [[*HEADER, "Destinatarios"], ["El puerto", "2020-01-01", "Narrador", text, to]])[2]


def readers_of(table, scene=None):
    return [name for name in ("GM", "Ana", "Luis", "spectator") if "zqxsecret" in table.page(name, scene)]


def test_the_gm_sees_what_will_be_made_and_confirms_once(table):
    client, address, page = send(table, [HEADER, *ROWS])
    assert all(words in page for words in ("La señal", "Íñigo", "Añadir 4 mensajes", "<strong>¡Atrás!</strong>"))
    assert not Post.objects.exists()
    for _click in range(2):
        assert "4 mensajes" in awaited(client, client.post(address, seen(page) | {"as:Íñigo": "new-pc"})).text
    posts = Post.objects.order_by("sequence")
    assert [(post.scene.title, str(post.character), post.created_at.day, post.number) for post in posts] == [
        ("El faro", "None", 1, 1),
        ("El faro", "Ana", 2, 2),
        ("La señal", "Íñigo", 25, 1),
        ("La señal", "Ana", 3, 2),
    ]
    assert (posts[1].character, posts[2].character.npc) == (table["Ana"], False)
    assert "Íñigo" in table.page("Luis", posts[2].scene)
    assert table.post("GM", "Seguimos.", scene=posts[2].scene).sequence > posts[3].sequence
    assert list(discrepancies()) == []


def test_the_preview_links_to_pictures_on_other_sites_and_loads_none(table):
    text = "![plano](https://a.invalid/1.png) [hide][img]https://a.invalid/2.png[/img][/hide]"
    page = send(table, [HEADER, ["El puerto", "2020-01-01", "Narrador", text]])[2]
    assert re.findall(r'(\w+)="https://a.invalid/(\d)', page) == [("href", "1"), ("href", "2")]


def test_two_imports_at_once_or_a_longer_file_later_repeat_nothing(table, monkeypatch):
    rows, write = [HEADER, *ROWS, ROWS[-1]], actions._Importer._write

    def overtaken(*arguments):
        monkeypatch.undo()
        assert bring(table, rows)[0] == 5
        write(*arguments)

    monkeypatch.setattr(actions._Importer, "_write", overtaken)
    with pytest.raises(SheetError):
        bring(table, rows)
    assert bring(table, [*rows, ["El faro", "2024-05-01", "Íñigo", "Vuelvo."]])[:2] == (1, 0)
    assert (Post.objects.count(), table.campaign.scenes.count(), table.campaign.characters.count()) == (6, 4, 4)


def test_a_name_can_be_given_to_a_character_that_goes_by_another(table):
    rows = [HEADER, ["A", "2024-01-01", "Anita", "Hola"], ["A", "2024-01-02", "", "Ya. [privado=Anita]Psst[/privado]"]]
    bring(table, rows, choices={"Anita": table["Ana"].key})
    post = Post.objects.earliest("pk")
    assert post.character == table["Ana"]
    assert ["Psst" in table.page(name, post.scene) for name in ("Ana", "Luis")] == [True, False]


def test_the_gm_says_which_way_round_the_dates_are(table):
    client, address, page = send(table, [HEADER, ["A", "01/02/2024", "Ana", "Hola"]])
    assert "Fila 2" in page
    assert 'href="?first=month"' in page
    awaited(client, client.post(address, seen(downloaded(client, f"{address}?first=month").text)))
    assert Post.objects.get().created_at.month == 1


def test_a_file_that_the_gm_has_not_seen_is_not_added(table):
    client, address, page = send(table, [HEADER, *ROWS])
    send(table, [HEADER, ROWS[0]])
    assert "Añadir 1 mensaje" in awaited(client, client.post(address, seen(page))).text
    assert not Post.objects.exists()


def test_a_bad_file_says_why_and_only_the_gm_may_send_one(table):
    _client, address, page = send(table, [HEADER, ["A", "ayer", "Ana", "Hola"]])
    assert "Fila 2: «ayer»" in page
    assert table.client("Ana").get(address).status_code == 404


def test_no_tag_runs_then_or_after_an_edit(table):
    moved(table, "[daño Ana, 3 letal] [dice]2d6[/dice] [[1d20]] [#abcdefghij] [tirada sin cerrar")
    post = Post.objects.get()
    edit_post(table.viewer("GM"), table.scene, post, post.text + " Fin.")
    assert "[daño Ana, 3 letal] [dice]2d6[/dice] [[1d20]] [#abcdefghij] [tirada sin cerrar Fin." in table.page("Luis")
    assert not table.events.exists()


@pytest.mark.parametrize(
    ("text", "to", "readers", "warned"),
    [
        ("Hola [privado=Ana]zqxsecret[/privado]", "", ["Ana"], False),
        ("Hola [private=ana, Luis]zqxsecret[/private]", "", ["Ana", "Luis"], False),
        ("Hola [whisper=Ana]zqxsecret[/whisper]", "", ["Ana"], False),
        ("Hola [idioma=latín]zqxsecret[/idioma]", "", ["Ana"], False),
        ('Hola [note="Ana"]zqxsecret[/note]', "", ["Ana"], False),
        ('Hola [private="Ana;Luis"]zqxsecret[/private]', "", ["Ana", "Luis"], False),
        ("Hola [Private to Luis: [b]zqxsecret[/b]]", "", ["Luis"], False),
        ("Hola [Privado para Luis: [b]zqxsecret[/b]]", "", ["Luis"], False),
        ("Hola [mensaje privado a Ana y Luis: zqxsecret]", "", ["Ana", "Luis"], False),
        ("Hola [SÓLO\u00a0PARA Ana: zqxsecret]", "", ["Ana"], False),
        ("Hola [En privado al DJ: zqxsecret]", "", [], False),
        ("Hola [Privado para todos menos Luis: zqxsecret]", "", [], True),
        ("Hola [Privado para Ana: zqxsecret", "", [], True),
        ("[Privado para Ana: ] zqxsecret", "", [], True),
        ("[Private to Ana:] zqxsecret", "", [], True),
        ("[b][Private to Ana:[/b]] zqxsecret", "", [], True),
        ("[Private to Ana: Corre :] zqxsecret]", "", [], True),
        ("Hola [whisper=Ana:a1b2c3d4]zqxsecret[/whisper:a1b2c3d4]", "", ["Ana"], False),
        ('<p>Hola</p><p class="private"><b>zqxsecret</b></p>', "", [], False),
        ("<b>Hola</b> <secret>zqxsecret</secret>", "", [], True),
        ("Hola [caja=Ana]zqxsecret[/caja]", "", [], True),
        ("[table][tr][td][gm]zqxsecret[/td][td]a[/gm][/td][/tr][/table]", "", [], False),
        ("Hola [hide]zqxsecret[/hide]", "", [], False),
        ("Hola [pvt]zqxsecret[/pvt]", "", [], True),
        ("Hola [Ana]zqxsecret[/Ana]", "", [], True),
        ('Hola [tirada 1d6, oculta, "zqxsecret"]', "", [], False),
        ("Hola [privado=Nadie]zqxsecret[/privado]", "", [], True),
        ("Hola [percibir=Astucia]zqxsecret[/percibir]", "", [], True),
        ("Hola [privado=Ana]zqxsecret", "", [], True),
        ("zqxsecret[/privado]", "", [], True),
        ("Hola [privdo=Ana]zqxsecret[/privdo]", "", [], True),
        ("Hola [solo=Ana]zqxsecret[/solo]", "", [], True),
        ("Hola [whisper=Ana]zqxsecret", "", [], True),
        ("`[privado]zqxsecret[/privado]`", "", [], True),
        ("zqxsecret", "Director, Luis", ["Luis"], False),
        ("zqxsecret [privado=Ana]zqxsecret[/privado]", "Luis", ["Luis"], False),
        ("zqxsecret", "Sí", [], False),
        ("zqxsecret", "Eva", [], True),
        ("zqxsecret", "Todos", ["Ana", "Luis", "spectator"], False),
    ],
)
def test_a_secret_keeps_its_audience_or_fails_closed(table, text, to, readers, warned):
    warnings = moved(table, text, to)
    assert readers_of(table) == ["GM", *readers]
    assert bool(warnings) == warned


def test_posts_moved_in_raise_no_notice_and_silence_none(table):
    live = table.post("GM", "@Luis, te toca.")
    yesterday = (timezone.now() - timedelta(days=1)).date().isoformat()
    rows = [HEADER, ["El puerto", yesterday, "Narrador", "@Ana, ayer."], ["El faro", yesterday, "Luis", "Llego."]]
    bring(table, rows)
    work()
    assert not Notice.objects.filter(sequence__gt=live.sequence).exclude(kind=Kind.MOVE).exists()
    assert Notice.objects.get(kind=Kind.MENTION, seen=False).member == table.viewer("Luis").member


def test_a_first_name_suggests_the_only_character_that_has_it(db):
    table = Table("wod", {"Inés Roldán": {}, "Luis Uno": {}, "Luis Dos": {}})
    page = send(table, [HEADER, *(["El faro", "2020-01-25", name, "Hola."] for name in ("ines", "Luis"))])[2]
    assert re.findall(r'<option value="(\w+)" selected', page) == [table["Inés Roldán"].key]


def test_new_scenes_take_their_places_by_date(table):
    table.post("Ana", "Hoy.")
    for dates in ({"Dos": "2021-01-01", "Cuatro": "2023-01-01"}, {"Tres": "2022-01-01", "Uno": "2020-01-01"}):
        rows = [[title, date, "Ana", "Entonces."] for title, date in dates.items()]
        bring(table, [HEADER, *rows])
    story = table.campaign.scenes.filter(out_of_character=False)
    assert [scene.title for scene in story] == ["Uno", "Dos", "Tres", "Cuatro", "El puerto"]


@pytest.mark.parametrize(
    ("cells", "readers"),
    [
        *(({title: "Ana"}, ["Ana"]) for title in ("Destinatario", "Recipient", "Solo para", "Susurro", "Whisper")),
        ({"Privado": "Sí", "Destinatarios": ""}, []),
        ({"Privado": "Sí", "Destinatarios": "Todos"}, []),
        ({"Privado": "Sí", "Destinatarios": "Luis"}, ["Luis"]),
        ({"Privado": "No", "Destinatarios": "Luis"}, ["Luis"]),
        ({"Para": "Ana y Luis", "Susurro": "Ana"}, ["Ana"]),
        ({"Público": "No"}, []),
        ({"Privado": "No", "Para": ""}, ["Ana", "Luis", "spectator"]),
    ],
)
def test_of_the_signs_of_privacy_the_stricter_wins(table, cells, readers):
    bring(table, [[*HEADER, *cells], ["El puerto", "2020-01-01", "", "zqxsecret", *cells.values()]])
    assert readers_of(table) == ["GM", *readers]


def test_a_scene_with_nothing_public_is_private_and_a_whisper_casts_nobody(table):
    rows = [["La traición", "2020-01-01", "Espía", "Ven.", "Ana"], ["El puerto", "2020-01-01", "Espía", "Ya.", "Ana"]]
    bring(table, [[*HEADER, "Para"], *rows])
    lists = [table.client(name).get(table.campaign.get_absolute_url()).text for name in ("Ana", "Luis")]
    assert ["La traición" in page for page in lists] == [True, False]
    assert not table.scene.cast.filter(character__name="Espía").exists()


def test_the_preview_marks_secrets_and_odd_dates_and_an_account_is_matched_to_a_speaker(table):
    rows = [
        [*HEADER, "Para"],
        ["El puerto", "2020-01-01", "Eva", "Hola", "Ana"],
        ["El puerto", "2002-01-02", "", 'Ya. [note="eva_88"]zqxsecret[/note]', ""],
        ["El puerto", "2020-01-03", "", "#¿NOMBRE?", ""],
    ]
    client, address, page = send(table, rows)
    assert all(
        words in page for words in ("post-secret", "Ana, Eva y el Director", "«2002-01-02»", "«#¿NOMBRE?»", "as:eva_88")
    )
    awaited(client, client.post(address, seen(page) | {"as:Eva": "seat", "as:eva_88": "new:Eva"}))
    seat = table.campaign.members.reserved().get()
    campaign_actions.join(table.user("outsider"), campaign_actions.invite_back(table.viewer("GM"), seat.key))
    assert ["zqxsecret" in table.page(name) for name in ("outsider", "Ana")] == [True, False]
    assert Post.objects.get(character__name="Eva").author == seat
    assert "nada nuevo" in send(table, rows)[2]


def test_the_gm_is_asked_about_a_column_and_for_an_author(table):
    rows = [["topic_title", "post", "created_at", "Acceso"], ["El puerto", "zqxsecret", "2020-01-01", "Ana"]]
    client, address, page = send(table, rows)
    answers = seen(page) | {"column-0": "scene", "column-1": "text", "column-2": "date", "character": "Matón"}
    assert "obligatorio" in client.post(address, answers).text
    page = awaited(client, client.post(address, answers | {"column-3": "to"})).text
    awaited(client, client.post(address, seen(page)))
    assert (Post.objects.get().character, readers_of(table)) == (table["Matón"], ["GM", "Ana"])


@pytest.mark.usefixtures("uploads")
def test_pictures_in_a_zip_are_kept_for_their_posts_readers_and_go_with_the_import(table):
    Image.new("RGB", (8, 8), "teal").save(png := io.BytesIO(), "PNG")
    files = [{"url": f"a [9].json_Files\\{name}", "fileName": name} for name in ("plano.png", "rota.png")]
    channel = discord_json(("Ana", "Mira.", {"attachments": files}), type="DirectTextChat")
    packed = as_zip(
        {"a [9].json": channel, "a [9].json_Files/plano.png": png.getvalue(), "a [9].json_Files/rota.png": b"?"}
    )
    sent = [SimpleUploadedFile("discord.zip", packed), SimpleUploadedFile("a.csv", as_csv([HEADER, ROWS[0]]))]
    client, address, page = send(table, sheet=sent)
    assert all(words in page for words in ("data:image/webp;base64,U", "rota.png: ", "Añadir 2 mensajes"))
    awaited(client, client.post(address, seen(page)))
    picture = Picture.objects.get().get_absolute_url()
    assert f'<img src="{picture}"' in Post.objects.get(character=table["Ana"]).html
    assert [table.client(name).get(picture).status_code for name in ("Ana", "Luis")] == [200, 404]
    undo_import(table.viewer("GM"), table.campaign.imports.get())
    assert not Picture.objects.exists()


def test_a_dry_run_finds_what_a_real_run_does_and_the_command_undoes_it(table, tmp_path):
    def run(*arguments):
        call_command("import_posts", *arguments, stdout=(out := io.StringIO()), stderr=(err := io.StringIO()))
        return out.getvalue(), err.getvalue()

    texts = ["[solo=Ana]a[/solo]", "[whisper=Nadie]a[/whisper]", "[solo=Ana]" + ":" * 60_000 + "[/solo]"]
    (file := tmp_path / "a.csv").write_bytes(as_csv([HEADER, *(["A", "2020-01-01", "Ana", text] for text in texts)]))
    campaign = f"--campaign={table.campaign.key}"
    faults = [run(file, *options)[1] for options in (["--dry-run"], ["--dry-run", campaign], [campaign])]
    assert (len(set(faults)), faults[0].count("Row "), Post.objects.count()) == (1, 3, 2)
    assert run("--undo", campaign)[0] == "Undone: a.csv.\n"
    with pytest.raises(CommandError, match="nothing has been imported"):
        run("--undo", campaign)
