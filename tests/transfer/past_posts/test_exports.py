"""What Discord's exporter, Discourse and phpBB write, and threads copied from a page."""

import json

import pytest
from django.utils import translation

from tests.transfer.past_posts.files import as_csv, as_zip, discord_json, sheet_of
from transfer.past_posts.problems import UnclearLayout

DISCORD = ["AuthorID", "Author", "Date", "Content", "Attachments", "Reactions"]


def read(data, name="", **answers):
    rows = sheet_of(data, name, **answers).rows
    return [
        (row.scene, f"{row.moment:%Y-%m-%d %H:%M}", row.name, row.found.text, *(row.found.to or ())) for row in rows
    ]


@pytest.mark.parametrize("date", ["2023-05-16T22:00:30.5000000+02:00", "5/16/2023 8:00 PM", "16-May-23 08:00 PM"])
def test_a_discord_channel_as_csv(date):
    said = [
        ("Nube", "Llego.", ""),
        ("N\u200aube", "Miro.", "https://example.com/a.png?x=1,https://example.com/b.pdf"),
        ("Nube\u200a\u17b5", "Pinned a message.", ""),
        ("Dados#1234", "", ""),
        ("Dados#1234", "**Total**: 9", ""),
    ]
    rows = [DISCORD, *(["7", name, date, text, files, "🎲 (1)"] for name, text, files in said)]
    sheet = sheet_of(rows, "Los jueves - Rol - muelle [123456789] (after 2023-01-01) [part 2].csv")
    assert {(row.scene, f"{row.moment:%d %H}") for row in sheet.rows} == {("muelle", "16 20")}
    assert [(row.name, row.found.text) for row in sheet.rows] == [
        ("Nube", "Llego."),
        ("Nube", "Miro."),
        ("Dados", "**Total**: 9"),
    ]
    assert [name for name, _address in sheet.rows[1].found.attachments] == ["a.png", "b.pdf"]
    assert (sheet.ignored_columns, sheet.rows_without_text) == ([], ["5"])


def test_a_discord_channel_as_json():
    roll = {"title": "Nube trepa", "description": "1d20 = `9`", "fields": [{"name": "Daño", "value": "2"}]}
    data = discord_json(
        (
            "eva_88",
            "Hola, <@5>.",
            {"author": {"name": "eva_88", "nickname": "Eva"}, "mentions": [{"id": "5", "name": "Nube"}]},
        ),
        (
            "Nube\u200a\u17b5",
            "https://example.com",
            {"type": "Reply", "embeds": [{"url": "https://example.com", "title": "X"}]},
        ),
        ("Eva", "Pinned a message.", {"type": "ChannelPinnedMessage"}),
        ("Dados", "", {"embeds": [roll]}),
    )
    assert read(data) == [
        ("muelle", "2023-05-06 18:00", "Eva", "Hola, @Nube."),
        ("muelle", "2023-05-06 18:01", "Nube", "https://example.com"),
        ("muelle", "2023-05-06 18:03", "Dados", "[b]Nube trepa[/b]\n1d20 = `9`\n[b]Daño[/b]\n2"),
    ]


def test_channels_of_one_name_stay_apart_and_one_in_two_formats_comes_once():
    again = as_csv([DISCORD, ["7", "eva_88", "2023-05-06T20:00:30.5000000+02:00", "Uno", "", ""]])
    files = {
        "a.json": discord_json(("Eva", "Uno"), id="111111"),
        "b - c - muelle [111111].csv": again,
        "c.json": discord_json(("Eva", "Dos"), id="222222", type="GuildPrivateThread"),
    }
    assert [(row[0], *row[3:]) for row in read(as_zip(files))] == [("muelle", "Uno"), ("muelle (2)", "Dos", "Eva")]


LANDING = ("El vado", "2023-05-16 20:00", "eva", "Cruzo.")
ARCHIVE = [
    ["topic_title", "categories", "is_pm", "post", "like_count", "reply_count", "url", "created_at"],
    ["El vado", "Rol", "No", "Cruzo.", "0", "0", "https://example.com/t/a/1/1", "2023-05-16 20:00:00 UTC"],
    ["Aparte", "-", "Yes", "Miento.", "0", "0", "https://example.com/t/b/2/1", "2023-05-17 20:00:00 UTC"],
]


def test_a_discourse_users_archive_needs_its_author_and_keeps_private_messages():
    with translation.override("en"), pytest.raises(UnclearLayout, match="who wrote these posts"):
        read(ARCHIVE)
    whole = as_zip({"user_archive.csv": as_csv(ARCHIVE), "visits.csv": "visited_at,posts_read\n2023-05-16,2"})
    expected = [LANDING, ("Aparte", "2023-05-17 20:00", "eva", "Miento.", "GM")]
    assert read(ARCHIVE, character={"": "eva"}) == read(whole, "user_archive-eva-230601-101500-3.zip") == expected


QUERY = [["title", "username", "created_at", "raw"], ["El vado", "eva", "2023-05-16 20:00:00 UTC", "Cruzo."]]
PHPBB = {"topic_title": "El vado", "post_time": "1684267200", "username": "eva", "post_text": "Cruzo."}
TOPIC = {"username": "eva", "created_at": "2023-05-16T20:00:00.000Z", "raw": "Cruzo.", "cooked": "<p>", "post_type": 1}
FORUMS = {
    "a Discourse query": QUERY,
    "the same as JSON": json.dumps({"columns": QUERY[0], "rows": QUERY[1:]}),
    "a Discourse topic": json.dumps({"title": "El vado", "archetype": "regular", "post_stream": {"posts": [TOPIC]}}),
    "a phpBB table": [list(PHPBB), list(PHPBB.values())],
    "the same from phpMyAdmin": json.dumps([{"type": "header"}, {"type": "table", "data": [PHPBB]}]),
}


@pytest.mark.parametrize("data", FORUMS.values(), ids=FORUMS)
def test_a_forums_tables(data):
    assert read(data) == [LANDING]


def test_a_discourse_whisper_is_private():
    assert read([[*QUERY[0], "post_type"], [*QUERY[1], "4"]]) == [(*LANDING, "GM")]


STORY = "Cruzo.\n\n3 de mayo de 1999\nLlueve."
THREADS = {
    "Discourse, raw": f"eva | 2023-05-16 20:00:00 UTC | #1\n\n{STORY}\n\n{'-' * 25}\n\n"
    f"Luis | 2023-05-17 09:05:00 UTC | #2\n\nTe sigo.\n\n{'-' * 25}\n",
    "phpBB": f"Índice\nEl vado\nMensaje por eva » Mar May 16, 2023 8:00 pm\n\n{STORY}\nArriba\n"
    "Avatar de Usuario\nLuis\nMensajes: 12\nRegistrado: Lun Ene 02, 2023 9:00 am\nRe: El vado\nCitar\n"
    "Mensaje por Luis » Mié May 17, 2023 9:05 am\n\nTe sigo.\nArriba",
    "a name, counts, a day and an hour": f"eva\nPlayer, 12 posts\nTue 16 May 2023\nat 20:00\n#1\n{STORY}\n"
    "Luis\nPlayer, 3 posts\nWed 17 May 2023\nat 09:05\n#2\nTe sigo.",
    "with its styles": f"[**eva**](https://example.com/u/1)\n\n16/05/2023, 20:00\n\n{STORY}\n\n"
    "**Luis**\n\n17/05/2023, 09:05\n\nTe sigo.",
    "mottoes under the counts": f"eva\nGM, 12 posts\nHasta el fin\nTue 16 May 2023\nat 20:00\n• msg #1\n{STORY}\n"
    "This message was last edited by the GM at 21:00, Tue 16 May 2023.\n"
    "Luis\nplayer, 3 posts\nHerrero\nVida 3/5\nWed 17 May 2023\nat 09:05\nTe sigo.",
    "SMF": f"eva\nHero Member\nPosts: 900\nEl vado\n« on: May 16, 2023, 08:00:00 PM »\n{STORY}\nLogged\n"
    "Luis\nNewbie\nPosts: 3\nRe: El vado\n« Reply #1 on: May 17, 2023, 09:05:00 AM »\nTe sigo.\nLogged",
    "vBulletin": f"05-16-2023, 08:00 PM #1\neva\nSenior Member\nJoin Date: Jan 2020\nPosts: 1,200\n{STORY}\n"
    "05-17-2023, 09:05 AM #2\nLuis\nMember\nJoin Date: Jan 2021\nPosts: 12\nTe sigo.",
    "Forumotion": f"El vado\nMensaje por eva Mar Mayo 16, 2023 8:00 pm\n{STORY}\neva\nAdmin\nMensajes : 12\n"
    "Re: El vado\nMensaje por Luis Miér Mayo 17, 2023 9:05 am\nTe sigo.\nLuis\nMensajes : 3\nVolver arriba Ir abajo",
    "one that was edited": f"eva\nPosted May 16, 2023 20:00\n{STORY}\n"
    "Luis\nPosted May 17, 2023 09:05 (edited)\nTe sigo.\nEdited May 18, 2023 by Luis",
    "a chat with a bot": f"eva — 16/05/2023 20:00\n{STORY}\nLuis\nAPP\n — 17/05/2023 9:05\nTe sigo.",
    "a chat": f"eva — 16/05/2023 20:00\n{STORY}\nLuis — 17/05/2023 9:05\nTe sigo.",
}


@pytest.mark.parametrize("text", THREADS.values(), ids=THREADS)
def test_a_thread_copied_from_its_page(text):
    assert read(text, "El vado.txt") == [(*LANDING[:3], STORY), ("El vado", "2023-05-17 09:05", "Luis", "Te sigo.")]


def test_a_post_with_no_full_date_is_pointed_out():
    [warning] = sheet_of("eva\nMay 16, 2023\nCruzo.\nLuis\nMonday at 6:30 PM\nTe sigo.", "El vado.txt").warnings
    assert "Monday at 6:30 PM" in warning


def test_a_page_that_was_saved_whole():
    page = "<html><head><title>Foro</title></head><div><b>eva</b></div><p>16/05/2023 20:00</p><p>Cruzo.</p></html>"
    assert read(page, "El vado.html") == [LANDING]


@pytest.mark.parametrize(
    ("post", "to"),
    [
        ("Eva\n17/05/2023 09:05\nDestinatarios: Ana, Luis\nHuye.", "Ana, Luis"),
        ("Eva\nSólo para el director\n17/05/2023 09:05\nHuye.", "director"),
        ("Eva\n17/05/2023 09:05\nEntráis.\nPrivate to Ana: Huye.", "GM"),
        ("Eva\n17/05/2023 09:05\nEntráis.\nEva sent a note to ana\nHuye.", "GM"),
    ],
)
def test_a_copied_post_that_shows_a_secret_is_private(post, to):
    rows = read(f"Eva\n16/05/2023 20:00\nHola.\n{post}\nEva\n18/05/2023 20:00\nAdiós.\n", "A.txt")
    assert [(row[2], *row[4:]) for row in rows][:2] == [("Eva",), ("Eva", to)]
