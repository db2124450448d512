import re
from datetime import UTC, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from notices.models import Kind, Notice
from posts.actions.edit import edit_post
from posts.models import Post
from tests.audit import discrepancies
from tests.jobs.worker import awaited, downloaded
from tests.notices.office import work
from tests.table import Table
from tests.transfer.spreadsheet.test_sheets import HEADER, ROWS, as_csv
from transfer.spreadsheet import actions
from transfer.spreadsheet.plans import plan_import
from transfer.spreadsheet.sheets import read_sheet


def send(table, rows):
    """The GM's client, the address of the preview, and the preview."""
    client, file = table.client("GM"), SimpleUploadedFile("a.csv", as_csv(rows))
    page = awaited(client, client.post(reverse("transfer:upload_posts", args=[table.campaign.key]), {"sheet": file}))
    return client, page.request["PATH_INFO"], page.text


def seen(page):
    return {"seen": re.search(r'name="seen" value="(\w+)"', page)[1]}


def planned(table, rows):
    return plan_import(table.viewer("GM"), read_sheet(as_csv(rows), UTC))


def moved(table, text, to=""):
    plan = planned(table, [[*HEADER, "Destinatarios"], ["El puerto", "2020-01-01", "Narrador", text, to]])
    actions.add_posts(table.viewer("GM"), plan, {})
    return plan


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


def test_two_confirmations_at_once_or_a_longer_file_later_repeat_nothing(table, monkeypatch):
    monkeypatch.setattr(actions, "POSTS_AT_ONCE", 3)
    rows, gm = [HEADER, *ROWS, ROWS[-1]], table.viewer("GM")
    plans = [planned(table, rows), planned(table, rows)]
    assert [actions.add_posts(gm, plan, {}) for plan in plans] == [5, 0]
    later = planned(table, [*rows, ["El faro", "2024-05-01", "Íñigo", "Vuelvo."]])
    assert (later.already_here, actions.add_posts(gm, later, {})) == (5, 1)
    assert (table.campaign.scenes.count(), table.campaign.characters.count()) == (4, 4)


def test_a_name_can_be_given_to_a_character_that_goes_by_another(table):
    rows = [HEADER, ["A", "2024-01-01", "Anita", "Hola"], ["A", "2024-01-02", "", "Ya. [privado=Anita]Psst[/privado]"]]
    actions.add_posts(table.viewer("GM"), planned(table, rows), {"Anita": table["Ana"].key})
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


def test_other_forums_codes_are_understood_or_dropped(table):
    plan = moved(table, '[b:1x2y3z4w]Uno[/b:1x2y3z4w] [right]dos[/right][/i] [quote="Eva"]tres')
    assert plan.warnings == []
    assert re.search(r"<strong>Uno</strong> dos.*<blockquote><cite>Eva</cite><p>tres", Post.objects.get().html)


@pytest.mark.parametrize(
    ("text", "to", "readers", "warned"),
    [
        ("Hola [privado=Ana]zqxsecret[/privado]", "", ["Ana"], False),
        ("Hola [private=ana, Luis]zqxsecret[/private]", "", ["Ana", "Luis"], False),
        ("Hola [whisper=Ana]zqxsecret[/whisper]", "", ["Ana"], False),
        ("Hola [idioma=latín]zqxsecret[/idioma]", "", ["Ana"], False),
        ("Hola [hide]zqxsecret[/hide]", "", [], False),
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
    plan = moved(table, text, to)
    assert [name for name in ("GM", "Ana", "Luis", "spectator") if "zqxsecret" in table.page(name)] == ["GM", *readers]
    assert bool(plan.warnings) == warned


def test_posts_moved_in_raise_no_notice_and_silence_none(table):
    table.post("GM", "@Luis, te toca.")
    yesterday = (timezone.now() - timedelta(days=1)).date().isoformat()
    rows = [HEADER, ["El puerto", yesterday, "Narrador", "@Ana, ayer."], ["El faro", yesterday, "Luis", "Llego."]]
    actions.add_posts(table.viewer("GM"), planned(table, rows), {})
    work()
    live = Post.objects.earliest("sequence")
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
        actions.add_posts(table.viewer("GM"), planned(table, [HEADER, *rows]), {})
    story = table.campaign.scenes.filter(out_of_character=False)
    assert [scene.title for scene in story] == ["Uno", "Dos", "Tres", "Cuatro", "El puerto"]


@pytest.mark.parametrize("column", ["Destinatario", "Recipient", "Solo para", "Susurro", "Whisper"])
def test_any_column_of_readers_keeps_a_post_private(column):
    rows = [[*HEADER, "Privado", column], [*ROWS[0], "No", "Ana"], [*ROWS[1], "Sí", ""], [*ROWS[2], "", ""]]
    assert [entry.to for entry in read_sheet(as_csv(rows), UTC).entries] == ["Ana", "GM", ""]
