from django.db import connection
from django.test.utils import CaptureQueriesContext

from posts.actions.scenes import Casting, change_scene
from posts.models import Post, Scene
from posts.reading.scene_list import MOST_COUNTED, SCENES_A_PAGE


def listed(table, name, **query):
    return table.client(name).get(table.campaign.get_absolute_url(), query)


def rows(table, name):
    return [(row.speaker, row.count) for row in listed(table, name).context["rows"]]


def test_each_reader_gets_the_last_speaker_and_the_unread_that_they_can_read(table):
    table.post("GM", "Llueve.")
    table.post("Ana", "—Hola.")
    table.post("Matón", "Chist.", to=["Ana"])
    assert rows(table, "Luis") == [("Ana", 2)]
    assert rows(table, "Ana") == [("Matón", 2)]
    table.page("Luis")
    assert rows(table, "Luis") == [("Ana", 0)]


def test_a_latecomer_learns_nothing_of_what_came_before(table):
    cellar = table.stage.scene("El sótano", ["Ana"], private=True)
    table.post("Ana", "Sola.", scene=cellar)
    change_scene(table.viewer("GM"), cellar, "El sótano", "", Casting(table.stage.keys(["Ana", "Luis"]), private=True))
    assert listed(table, "Luis").context["rows"][1].last_at is None
    table.post("GM", "Entra Luis.", scene=cellar)
    assert rows(table, "Luis")[1] == ("Narrador", 1)


def test_three_hundred_scenes_cost_the_queries_of_two_and_none_is_out_of_reach(table):
    cellar = table.stage.scene("El sótano", ["Ana"], private=True)
    post = table.post("GM", "Oscuro.", scene=cellar)

    def cost():
        client = table.client("Ana")
        with CaptureQueriesContext(connection) as queries:
            return client.get(table.campaign.get_absolute_url()), len(queries)

    few = cost()[1]
    old = Scene.objects.bulk_create(
        Scene(campaign=table.campaign, title=f"Escena {at}", position=at, closed=True, audience=cellar.audience)
        for at in range(3, 301)
    )
    Post.objects.bulk_create(
        Post(scene=scene, sequence=at, page=1, author=post.author, voice="narrator")
        for at, scene in enumerate([*old, *[old[-1]] * 40], 1)
    )
    response, many = cost()
    assert many == few
    shown = response.context
    assert (len(shown["rows"]), shown["rows"][-1].count) == (SCENES_A_PAGE, MOST_COUNTED + 1)
    assert [row.scene for row in shown["still_open"]] == [cellar, table.scene]
    assert sum(len(one.scenes) for one in shown["stretches"]) == 300
    assert old[100] in [row.scene for row in listed(table, "Ana", **{"from": old[100].key}).context["rows"]]
