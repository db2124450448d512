from datetime import UTC, datetime

from django.urls import reverse

from chronicle.models import Bookmark
from chronicle.reading import book
from posts.actions.scenes import move_scene
from posts.models import Post
from tests.chronicle.shelf import bulk, chapter, get, joined_late, main, url


def order(table):
    return "".join(
        table.campaign.scenes.filter(out_of_character=False).exclude(pk=table.scene.pk).values_list("title", flat=True)
    )


def read(table, name, **query):
    stretch = get(table, name, "read", **query).context["story_page"]
    return stretch, [shown.post for section in stretch.sections for shown in section.posts]


def at(post):
    return {"scene": post.scene.key, "from": post.key}


def test_jumping_to_a_page_stays_within_the_scene(table):
    table.campaign.scenes.update(numbered=60)
    for asked, reached in ((2, 2), (10**30, 3)):
        assert get(table, "Ana", "jump", table.scene.key, page=asked).url == table.url("page", reached)
    assert get(table, "Ana", "jump", table.scene.key, page="dos").context["form"].errors


def test_jumping_to_a_day_is_in_the_readers_zone_and_skips_secrets(table):
    user = table.user("Luis")
    user.time_zone = "Europe/Madrid"
    user.save()
    posts = [table.post("GM", "Ayer"), table.post("GM", "Chist", to=["Ana"]), table.post("GM", "Hoy")]
    for post, (hour, minute) in zip(posts, ((22, 58), (23, 1), (23, 2)), strict=True):
        Post.objects.filter(pk=post.pk).update(created_at=datetime(2020, 1, 1, hour, minute, tzinfo=UTC))
    assert get(table, "Luis", "jump", table.scene.key, day="2020-01-02").url.endswith(f"#p-{posts[2].key}")
    table.post("GM", "Chist", to=["Ana"])
    assert "day" in get(table, "Luis", "jump", table.scene.key, day="2020-01-03").context["form"].errors


def test_a_bookmark_is_made_once_annotated_and_removed(table):
    post = table.post("GM", "La pista [privado=Ana]falsa[/privado]")
    client, address = table.client("Luis"), url(table, "bookmark", table.scene.key, post.key)
    assert f'href="{address}"' in table.page("Luis")
    for note in ("", "<b>Ojo</b>"):
        assert client.post(address, {"note": note}).url.endswith(post.key)
    html = main(get(table, "Luis", "bookmarks"))
    assert (Bookmark.objects.count(), "&lt;b&gt;Ojo" in html, "La pista" in html, "falsa" in html) == (
        1,
        True,
        True,
        False,
    )
    assert "Ojo" not in main(get(table, "Ana", "bookmarks"))
    client.post(address, {"remove": ""})
    assert not Bookmark.objects.exists()


def test_viewing_as_someone_neither_shows_nor_writes_their_bookmarks(table):
    post = table.post("GM", "La pista")
    address = url(table, "bookmark", table.scene.key, post.key)
    table.client("Luis").post(address, {"note": "Sospecho"})
    assert "Sospecho" in main(get(table, "Luis", "home"))
    gm = table.client("GM")
    session = gm.session
    session["view_as"] = {table.campaign.key: table.viewer("Luis").member.key}
    session.save()
    assert "Sospecho" not in main(gm.get(url(table, "home")))
    assert address not in gm.get(table.url("scene")).text
    answers = [gm.get(address), gm.get(url(table, "bookmarks")), gm.post(address, {"remove": ""})]
    assert [answer.status_code for answer in answers] == [404, 404, 403]
    assert Bookmark.objects.get().note == "Sospecho"


def test_a_chapter_keeps_its_scenes_together(table):
    a, b, c, _ = (table.stage.scene(title, ["Ana"]) for title in "abcd")
    gm = table.viewer("GM")
    table.client("GM").post(url(table, "new_chapter"), {"title": "Uno", "scenes": [a.key, c.key]})
    assert order(table) == "acbd"
    for scene, places, expected in ((c, -1, "cabd"), (b, -1, "bcad"), (a, 1, "bdca"), (a, 1, "bdca")):
        move_scene(gm, scene, places)
        assert order(table) == expected
    one = table.campaign.chapters.get()
    form = {"title": "b", "who": "party", "in_chapter": one.key}
    table.client("GM").post(table.url("change_scene", scene=b), form)
    assert order(table) == "dcab"
    new_scene = reverse("posts:start_scene", args=[table.campaign.key])
    assert f'value="{one.key}" selected' in table.client("GM").get(new_scene).text
    table.client("GM").post(url(table, "delete_chapter", one.key))
    assert (order(table), table.campaign.chapters.count()) == ("dcab", 0)


def test_a_chapter_exists_for_those_who_read_one_of_its_scenes(table):
    cellar = table.stage.scene("Sótano", ["Ana"], private=True)
    table.post("Ana", "Baja.", scene=cellar)
    chapter(table, "Traición", [cellar], "Antes **mintió** [tirada 1d6]")
    for address in (url(table, "home"), url(table, "read"), table.campaign.get_absolute_url()):
        assert "Traición" in table.client("Ana").get(address).text
        assert "Traición" not in table.client("Luis").get(address).text
    assert "Antes <strong>mintió</strong> [tirada 1d6]" in main(get(table, "Ana", "read"))


def test_a_recap_refuses_a_secret_and_hands_the_text_back(table):
    sent = {"title": "Uno", "text": "[privado=Ana]Fue Luis[/privado]"}
    response = table.client("GM").post(url(table, "new_chapter"), sent)
    assert "text" in response.context["form"].errors
    assert sent["text"] in response.text
    assert table.client("Ana").post(url(table, "new_chapter"), {"title": "Uno"}).status_code == 404
    assert not table.campaign.chapters.exists()


def test_the_book_runs_through_every_scene_and_back(table, monkeypatch):
    monkeypatch.setattr(book, "POSTS_A_STORY_PAGE", 3)
    table.stage.scene("Vacía", ["Ana"])
    second = table.stage.scene("Segunda", ["Ana"])
    chapter(table, "Uno", [table.scene, second])
    table.post("Ana", "Hola", scene=table.campaign.scenes.get(out_of_character=True))
    table.post("GM", "Chist", to=["Ana"])
    story = [*bulk(table, "ab"), *bulk(table, "cdef", second)]
    first, opening = read(table, "Luis")
    last, ending = read(table, "Luis", **at(first.next))
    assert opening + ending == story
    assert (first.previous, last.previous, last.next) == (None, story[0], None)
    openings = [(section.opens_chapter, section.opens_scene) for section in first.sections + last.sections]
    assert openings == [(True, True), (False, True), (False, False)]


def test_the_book_by_character_and_for_a_latecomer(table):
    hers, his = table.post("Ana", "Yo"), table.post("Luis", "Y yo")
    cellar, before, after = joined_late(table)
    assert read(table, "Luis")[1] == [hers, his, after]
    assert read(table, "Luis", character=table["Ana"].key)[1] == [hers, after]
    assert read(table, "Ana", scene=cellar.key)[1] == [before, after]
    table.stage.cast("Sombra", {"npc": True, "known": False})
    for query in (at(before), {"character": table["Sombra"].key}, {"scene": "\0a"}):
        assert get(table, "Luis", "read", **query).status_code == 404


def test_the_book_folds_notes_and_has_no_buttons(table):
    table.post("GM", "Llueve. [notas]Vuelvo el lunes[/notas] [pedir Ana, Fuerza]")
    html = main(get(table, "Ana", "read"))
    assert "Vuelvo el lunes" in html.split('<details class="folded">')[1].split("</details>")[0]
    assert "card-actions" in table.page("Ana")
    assert "card-actions" not in html
