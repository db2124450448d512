"""Where past posts go, correcting them with another file, and undoing an import."""

import io
import re
from datetime import UTC, datetime, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from posts.actions.edit import delete_post, edit_post
from posts.models import CastMember, Passage, Post, Version
from posts.reading.scene_list import rows_of
from posts.unread import unread_scenes
from tests.accounts.factories import UserFactory
from tests.audit import discrepancies
from tests.jobs.worker import awaited, downloaded
from tests.transfer.archive.saga import exported, gm_of
from tests.transfer.past_posts.files import HEADER, bring, discord_json, send, sheet_of
from transfer.archive.importing import import_campaign
from transfer.models import Import
from transfer.past_posts import actions, storing
from transfer.past_posts.matching import old_fingerprints
from transfer.past_posts.problems import SheetError
from transfer.past_posts.undoing import undo_import

TITLES = [*HEADER, "Para"]
FIRST = [
    ["El puerto", "2020-03-01 10:00", "Narrador", "Amanece sobre el puerto.", ""],
    ["El puerto", "2020-03-02 10:00", "Ana", "Asiente.", ""],
    ["El puerto", "2020-03-03 10:00", "Narrador", "Ves una llave. [privado=Ana]De oro.[/privado]", "Ana, Luis"],
    ["El puerto", "2020-03-04 10:00", "Luis", "Abro la puerat.", ""],
]


def story(scene):
    posts = Post.objects.filter(scene=scene)
    return [
        (post.key, post.text, post.created_at, str(post.character), post.audience_id, post.number, post.page, inside)
        for post in posts
        for inside in [list(post.passages.values_list("audience", "html"))]
    ]


def texts(scene):
    return list(scene.posts.values_list("text", flat=True))


def changed(row, column, value, rows=FIRST):
    return [
        [value if (at, place) == (row, column) else cell for place, cell in enumerate(one)]
        for at, one in enumerate(rows)
    ]


def undo_last(table):
    return undo_import(table.viewer("GM"), table.campaign.imports.last())


def long_past(count):
    """Every third post is Ana's alone."""
    days = (datetime(2020, 1, 1) + timedelta(days=at) for at in range(count))
    return [
        TITLES,
        *(["El puerto", f"{day:%F}", "", f"Faro {at}.", "Ana" * (at % 3 == 2)] for at, day in enumerate(days)),
    ]


def test_history_goes_first_on_full_pages_and_is_nobodys_unread(table, monkeypatch):
    monkeypatch.setattr(actions, "RENUMBERED_WITH_A_BATCH", 5)
    monkeypatch.setattr(storing, "RENUMBERED_AT_ONCE", 20)
    live = table.post("GM", "Hoy, el faro.")
    link, luis = f"{table.url('page', 1)}?from={live.key}", table.client("Luis")
    bring(table, long_past(45))
    public = Post.objects.filter(reach=None)
    assert list(public.values_list("number", "page")) == [(n, 1 + (n > 25)) for n in range(1, 32)]
    assert (public.last(), Post.objects.exclude(reach=None).exclude(number=None).count()) == (live, 0)
    for address in (link, table.url("post", live.key)):
        assert luis.get(address).url == f"{table.url('page', 2)}#p-{live.key}"
    luis.get(table.url("page", 1))
    assert luis.get(table.url("first_unread")).url == f"{table.url('page', 2)}#unread"
    luis.get(table.url("page", 2))
    assert unread_scenes([table.viewer("Luis")]) == []
    book = downloaded(luis, reverse("books:markdown", args=[table.campaign.key])).getvalue().decode()
    assert re.findall(r"Faro [0-3]\.|Hoy", book) == ["Faro 0.", "Faro 1.", "Faro 3.", "Hoy"]
    undo_last(table)
    assert list(Post.objects.values_list("pk", "number", "page", "scene__numbered")) == [(live.pk, 1, 1, 1)]


def test_the_preview_links_to_the_post_of_a_row_that_was_removed(table):
    bring(table, [TITLES, *FIRST])
    last = Post.objects.last()
    link = table.url("post", last.key)
    assert link in send(table, [TITLES, *FIRST[:3]])[2]
    assert link not in send(table, [TITLES, ["El puerto", "2021-01-01", "Ana", "Vuelvo.", ""]])[2]
    delete_post(table.viewer("GM"), table.scene, last)
    assert link not in send(table, [TITLES, *FIRST[:3]])[2]


def test_a_scenes_last_post_goes_by_date(table):
    live = table.post("GM", "Bienvenidos.")
    Post.objects.update(created_at=datetime(2020, 3, 3, 12, tzinfo=UTC))
    for rows, speaker in ((FIRST[:2], "Narrador"), (FIRST, "Luis")):
        bring(table, [TITLES, *rows])
        assert rows_of(table.viewer("Ana"), [table.scene], ())[table.scene.pk].speaker == speaker
    assert Post.objects.last() == live


def test_search_goes_by_date_and_finds_only_what_its_reader_may_read(table):
    table.post("GM", "Faro 99.")
    bring(table, [*long_past(36), ["El puerto", "2019-01-01", "", "Ya. [privado=Luis]Faro 77.[/privado]", ""]])
    found, start, search = [], "", reverse("chronicle:search", args=[table.campaign.key])
    for _page in range(2):
        hits = table.client("Luis").get(search, {"q": "faro", "from": start}).context["found"]
        found += [int(re.search(r" (\d+)\.", hit.excerpts[0].html)[1]) for hit in hits.hits]
        start = hits.next
    assert (found, start) == ([99, *(at for at in range(35, -1, -1) if at % 3 != 2), 77], "")


@pytest.mark.parametrize(
    ("row", "column", "value", "field", "expected"),
    [
        (3, 3, "Abro la puerta.", "plain", "Abro la puerta."),
        (1, 3, "Niega con la cabeza.", "plain", "Niega con la cabeza."),
        (1, 1, "2020-03-09 10:00", "number", 3),
        (1, 2, "Luis", "character__name", "Luis"),
        (0, 4, "Ana", "number", None),
        (2, 4, "", "audience", None),
        (2, 3, "Ves una llave. [privado=Luis]De oro.[/privado]", "plain", "Ves una llave."),
    ],
)
def test_a_corrected_row_updates_its_post_and_undoing_that_restores_it(table, row, column, value, field, expected):
    bring(table, [TITLES, *FIRST])
    before, corrected = story(table.scene), [TITLES, *changed(row, column, value)]
    assert [bring(table, corrected)[:2] for _time in range(2)] == [(0, 1), (0, 0)]
    assert Post.objects.values_list(field, flat=True).get(key=before[row][0]) == expected
    assert story(table.scene) != before
    undo_last(table)
    assert story(table.scene) == before


def test_a_wrong_answer_about_day_and_month_is_mended(table):
    rows = [
        HEADER,
        ["Uno", "01/03/2020", "Ana", "A"],
        ["Uno", "02/03/2020", "Ana", "B"],
        ["Dos", "03/02/2020", "Ana", "C"],
    ]
    bring(table, rows, first="month")
    assert bring(table, rows, first="day")[:2] == (0, 3)
    assert [f"{post.created_at:%d/%m}" for post in Post.objects.all()] == ["03/02", "01/03", "02/03"]
    assert [scene.title for scene in table.campaign.scenes.filter(out_of_character=False)] == [
        "Dos",
        "Uno",
        "El puerto",
    ]


@pytest.mark.parametrize("before", [[], FIRST[2:], FIRST], ids=["alone", "overlapping", "with the rest"])
def test_the_same_words_a_year_later_are_another_post(table, before):
    bring(table, [TITLES, *FIRST])
    assert bring(table, [TITLES, *before, ["El puerto", "2021-03-02 10:00", "Ana", "Asiente.", ""]])[:2] == (1, 0)


def test_a_missing_row_goes_in_its_place_among_those_of_one_day(table):
    rows = [
        ["El puerto", "2020-03-01", "Ana", text]
        for text in ("Abro la puerta.", "Entro.", "Cierro la puerta.", "Me voy.")
    ]
    bring(table, [HEADER, rows[0], rows[2]])
    assert bring(table, [HEADER, *rows[:3]])[:2] == bring(table, [HEADER, rows[3]])[:2] == (1, 0)
    assert texts(table.scene) == [row[3] for row in rows]


def test_a_later_discord_export_brings_its_edits_to_renamed_scenes_and_characters(table):
    bring(table, discord_json(("anita", "Hola.")), choices={"anita": table["Ana"].key})
    table.campaign.scenes.filter(title="muelle").update(title="El muelle")
    assert bring(table, discord_json(("anita", "Buenas noches."), ("anita", "Hola.")))[:2] == (1, 1)
    assert list(Post.objects.values_list("scene__title", "character__name", "text")) == [
        ("El muelle", "Ana", "Buenas noches."),
        ("El muelle", "Ana", "Hola."),
    ]


def test_a_file_without_the_column_of_readers_publishes_nothing(table):
    bring(table, [TITLES, *FIRST])
    assert bring(table, [HEADER, *(row[:4] for row in changed(2, 3, "Ves una llave."))])[:2] == (0, 1)
    assert ["una llave" in table.page(name) for name in ("Luis", "spectator")] == [True, False]


def test_what_was_edited_or_deleted_here_outlasts_the_file(table):
    bring(table, [TITLES, *FIRST])
    gm, posts = table.viewer("GM"), list(Post.objects.all())
    edit_post(gm, table.scene, posts[0], "Anochece.")
    delete_post(gm, table.scene, posts[3])
    assert bring(table, [TITLES, *changed(0, 4, "Ana", changed(3, 3, "Abro la puerta."))])[0] == 0
    assert (texts(table.scene)[::3], "Anochece" in table.page("Luis")) == (["Anochece.", ""], False)
    bring(table, [TITLES, *changed(0, 3, "Amanece sobre el mar.")])
    assert Version.objects.filter(post=posts[0]).last().text == "Anochece."


MORE = [
    ["El faro", "2020-04-01 10:00", "Eva", "Subo.", ""],
    ["El puerto", "2020-04-02 10:00", "Farero", "Baja.", ""],
    ["Aparte", "2020-04-03 10:00", "Sombra", "Calla.", "Eva"],
    ["El puerto", "2020-04-04 10:00", "Extraño", "Hola.", ""],
]


def contents(campaign):
    lists = (campaign.scenes.values_list("title", "numbered"), campaign.characters.values_list("name", "known"))
    rows = (Post.objects.filter(scene__campaign=campaign), CastMember.objects.filter(scene__campaign=campaign))
    return [*map(set, lists), *(found.count() for found in rows), campaign.members.reserved().count()]


def test_undoing_leaves_the_campaign_as_it_was(table):
    table.stage.cast("Extraño", {"npc": True}, None)
    table.post("Ana", "Hoy.")
    before, gm = contents(table.campaign), table.client("GM")
    bring(table, [TITLES, *FIRST, *MORE], choices={"Eva": "seat"})
    bring(table, [TITLES, *changed(1, 3, "Calla."), *MORE])
    address = reverse("transfer:undo_import", args=[table.campaign.key, table.campaign.imports.first().key])
    assert address in gm.get(reverse("transfer:upload_posts", args=[table.campaign.key])).text
    assert [table.client("Ana").post(address).status_code, "Farero" in gm.get(address).text] == [404, True]
    assert "deshecho" in awaited(gm, gm.post(address)).text
    assert contents(table.campaign) == before
    assert [*Import.objects.all(), *Passage.objects.all(), *Version.objects.all(), *discrepancies()] == []
    assert exported(table.campaign)


def test_undoing_keeps_what_has_been_played_with(table):
    bring(table, [TITLES, *MORE[:3]])
    table.post("GM", "[privado=Eva]Sigue.[/privado]", scene=table.campaign.scenes.get(title="El faro"))
    assert undo_last(table) == ["El faro", "Eva"]


def test_corrections_are_undone_from_the_last(table):
    for text in ("Abro la puerat.", "Abro la puerta.", "Abro la puerta…"):
        bring(table, [TITLES, *changed(3, 3, text)], f"{len(Import.objects.all())}.csv")
    with pytest.raises(SheetError, match=r"2\.csv"):
        undo_import(table.viewer("GM"), Import.objects.get(name="1.csv"))


def test_correcting_undoing_and_links_survive_an_archive(table, settings):
    settings.SITE_URL = "https://new.example"
    live = table.post("Ana", "Hoy.")
    table.post("Ana", f"Mira https://old.example{table.url('post', live.key)} y https://old.example/c/abcdefghij/")
    bring(table, [TITLES, *FIRST, *MORE])
    bring(table, corrected := [TITLES, *changed(3, 3, "Abro la puerta."), *MORE])
    campaign = table.campaign = import_campaign(UserFactory(), io.BytesIO(exported(table.campaign))).campaign
    table.viewer = lambda name: gm_of(campaign)
    scene = campaign.scenes.get(title="El puerto")
    links = re.findall('href="(.*?)"', scene.posts.last().html)
    assert links == [f"https://new.example{table.url('post', live.key)}", "https://old.example/c/abcdefghij/"]
    assert bring(table, corrected)[:2] == (0, 0)
    undo_last(table)
    assert "Abro la puerat." in texts(scene)
    assert (undo_last(table), len(texts(scene)), campaign.characters.count()) == ([], 2, 3)


def test_what_the_first_release_imported_is_known_again_and_can_be_mended(table):
    """It added each row at the scene's end, with a fingerprint, and ignored the column "Susurro"."""
    rows = [[*HEADER, "Susurro"], *changed(1, 2, "Anita", changed(2, 4, "", changed(3, 4, "Ana")))]
    live = table.post("GM", "Hoy.")
    for fingerprint, row in old_fingerprints(sheet_of(rows).rows):
        post = table.post({"": "GM", "Anita": "Ana"}.get(row.name, row.name), row.found.text)
        Post.objects.filter(pk=post.pk).update(created_at=row.moment, digest="moved-in", draft_key=fingerprint)
    assert next(old_fingerprints(sheet_of(rows).rows))[0] == "i9fm7168mz"
    import_module("transfer.migrations.0002_earlier_imports").gather(apps, None)
    rows[1][3] = "Amanece sobre el Puerto."
    assert bring(table, [*rows, ["El puerto", "2020-03-02 11:00", "Anita", "Voy.", ""]])[:2] == (1, 2)
    assert [text[:4] for text in texts(table.scene)] == ["Aman", "Asie", "Voy.", "Ves ", "Abro", "Hoy."]
    assert ("puerat" in table.page("spectator"), table.campaign.characters.count()) == (False, 3)
    undo_last(table)
    undo_last(table)
    assert list(Post.objects.all()) == [live]


def test_the_first_releases_day_and_month_can_be_swapped_in_a_row_with_no_neighbours(table):
    rows = [HEADER, ["El puerto", "06/02/2020 10:00", "Ana", "Asiente."]]
    [(fingerprint, row)] = old_fingerprints(sheet_of(rows, first="month").rows)
    table.post("Ana", "Asiente.")
    Post.objects.update(created_at=row.moment, digest="moved-in", draft_key=fingerprint)
    import_module("transfer.migrations.0002_earlier_imports").gather(apps, None)
    assert bring(table, rows, first="day")[:2] == (0, 1)
    assert Post.objects.get().created_at.month == 2


def test_a_mended_row_is_not_taken_for_a_like_one_that_was_removed_above_it(table):
    rows = [["El puerto", f"2020-03-0{day}", "Ana", f"Día {day}: seguimos sin ver tierra."] for day in range(1, 5)]
    bring(table, [HEADER, *rows])
    bring(table, [HEADER, rows[0], [*rows[2][:3], "Día 3: seguimos sin ver tierra..."], rows[3]])
    assert [text[4] for text in texts(table.scene)] == list("1234")


def test_posts_from_an_archive_that_does_not_mark_them_are_not_repeated(table):
    post = table.post("GM", FIRST[0][3])
    Post.objects.filter(pk=post.pk).update(created_at=datetime(2020, 3, 1, 10, tzinfo=UTC))
    assert bring(table, [TITLES, *FIRST])[:2] == (3, 0)
