from datetime import UTC, datetime
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from campaigns.audiences import GM_ALONE
from chronicle.search import index, matching
from chronicle.search.recaps import find_recaps
from chronicle.search.results import HITS_A_PAGE, find_pages, find_posts
from chronicle.search.snippets import snippet
from chronicle.search.words import MOST_WORDS, read_query
from posts.actions.chapters import save_chapter
from posts.actions.edit import delete_post, edit_post
from posts.actions.reveal import reveal
from posts.models import Chapter, Post
from tests.chronicle.shelf import bulk, get, joined_late, main, page
from tests.table import Table


def found(table, name, typed):
    return [hit.post_link.post for hit in find_posts([table.viewer(name)], read_query(typed).terms, {}).hits]


def shown(response):
    return [hit.post_link.post for hit in response.context["found"].hits]


TEXT = "—¿Quién llamó al PINGÜINO? D'Artagnan, en 1º de mayo: ﬁn del año. ΟΔΌΣ Москва Ærø ojo😀ciego 1e5x 3,14 a@b.es"


def test_what_matches_is_the_same_on_every_database(table):
    (post,) = bulk(table, [TEXT])
    hits = [
        *("quien", "QUIÉN", "llamo\u0301", "pinguino", "pin\u00adguino", "artagnan", "d’artagnan", "1º", "fin", "AÑO"),
        *("οδος", "москва", "ærø", "ciego", "1e5x", "3,14", "14", "a@b.es", "es", "mayo quien", "-quien", "ping*"),
        *('"quien llamo"', "«llamó al pingüino»", "“de mayo fin”", '"quien llamo', 'mayo "al pinguino"'),
    ]
    misses = ["ping", "pi*", '"llamo quien"', '"quien al"', "quien morsa", "quien OR morsa", "NOT morsa", "words:quien"]
    assert [typed for typed in hits + misses if found(table, "Ana", typed) == [post]] == hits


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(codec="utf-8")) | st.text("\"'*&|!():<->\\%_^{}\0 aNEAR"))
@example("a" * 5000)
@example("\U000e0001 \u0378 ॥")
def test_any_text_is_a_query(table, typed):
    assert get(table, "Ana", "search", q=typed).status_code == 200


def test_a_long_query_is_cut_and_says_so(table):
    post = table.post("GM", "Niebla")
    response = get(table, "Ana", "search", q="niebla " * MOST_WORDS + "morsa")
    assert shown(response) == [post]
    assert f"{MOST_WORDS} " in main(response).split("alert-info")[1]


def test_a_word_in_anas_passage_leaves_no_trace_for_luis(table):
    post = table.post("GM", "La puerta [privado=Ana]esconde un cadáver y[/privado] chirría.")
    assert found(table, "Ana", "cadaver") == found(table, "GM", "cadaver") == [post]
    secret, missing = (main(get(table, "Luis", "search", q=typed)) for typed in ("cadaver", "morsa"))
    assert secret.replace("cadaver", "morsa") == missing
    assert found(table, "Luis", "puerta cadaver") == found(table, "Luis", '"puerta esconde"') == []
    # For him the two words stand together, and a miss would tell that they do not.
    assert found(table, "Luis", '"puerta chirria"') == [post]
    assert '<p class="snippet">La <mark>puerta</mark> chirría.</p>' in main(get(table, "Luis", "search", q="puerta"))


def test_a_private_post_with_a_revealed_passage_shows_only_that(table):
    post = table.post("GM", "Llave oculta [privado=Ana]llave dorada[/privado]", to=["Ana"])
    reveal(table.viewer("GM"), table.scene, post, [post.passages.get().key], None)
    assert found(table, "Luis", "oculta") == []
    html = main(get(table, "Luis", "search", q="llave"))
    assert "dorada" in html
    assert "oculta" not in html


def test_joining_a_private_scene_late(table):
    _, before, after = joined_late(table)
    assert found(table, "Ana", "vela") == [after, before]
    assert found(table, "Luis", "vela") == [after]
    assert shown(get(table, "spectator", "search", q="vela")) == []


def test_the_index_follows_edits_and_deletions(table):
    post = table.post("Ana", "Gato [privado]negro[/privado]")
    edit_post(table.viewer("Ana"), table.scene, post, "Perro [privado]blanco[/privado]")
    assert [found(table, "GM", word) for word in ("gato", "negro", "perro", "blanco")] == [[], [], [post], [post]]
    delete_post(table.viewer("Ana"), table.scene, post)
    assert found(table, "GM", "perro") == found(table, "GM", "blanco") == []


@pytest.mark.parametrize("recent", [5, 1000])
def test_pages_are_full_and_end_with_the_last_hit(table, monkeypatch, recent):
    monkeypatch.setattr(matching, "RECENT", recent)
    monkeypatch.setattr(matching, "MATCHES_A_QUERY", 7)
    secret = table.post("GM", "Lluvia", to=["Ana"]).audience
    wanted = [table.post("GM", "Nada [privado=Luis]lluvia[/privado]")]
    for _ in range(2 * HITS_A_PAGE - 2):
        wanted += bulk(table, ["lluvia"])
        bulk(table, ["lluvia"], audience=secret, reach=secret)
    other = table.stage.scene("Otra", ["Luis"])
    wanted.append(table.post("GM", "Lluvia [privado=Luis]y más lluvia[/privado]", scene=other))
    first = get(table, "Luis", "search", q="lluvia")
    second = get(table, "Luis", "search", q="lluvia", **{"from": first.context["found"].next})
    assert shown(first) + shown(second) == wanted[::-1]
    assert 'rel="next"' in first.text
    assert 'rel="next"' not in second.text


def test_by_character_scene_and_the_readers_own_day(table):
    user = table.user("Ana")
    user.time_zone = "Europe/Madrid"
    user.save()
    other = table.stage.scene("Otra", ["Ana"])
    late, early, told = table.post("Ana", "Sol"), table.post("Ana", "Sol", scene=other), table.post("GM", "Sol")
    for post, hour, minute in ((late, 22, 58), (early, 23, 2)):
        Post.objects.filter(pk=post.pk).update(created_at=datetime(2020, 1, 1, hour, minute, tzinfo=UTC))

    def search(**query):
        return shown(get(table, "Ana", "search", **{"q": "sol"} | query))

    assert search(character=table["Ana"].key) == search(q="", character=table["Ana"].key) == [early, late]
    assert search(character="narrator") == [told]
    assert search(scene=other.key) == search(since="2020-01-02", until="02/01/2020") == [early]
    assert f'value="{other.key}" selected' in get(table, "Ana", "search", scene=other.key).text
    assert search(until="2020-01-01") == [late]
    for bad in ({"since": "ayer"}, {"until": "9999-12-31"}, {"since": "2020-01-02", "until": "2020-01-01"}):
        assert 'class="errorlist"' in main(get(table, "Ana", "search", q="sol", **bad))


def test_all_of_ones_own_campaigns_and_no_other(table):
    second, foreign = Table(), Table()
    second.stage.seat(table.user("Ana"), "player")
    posts = [one.post("GM", "Faro") for one in (table, second, foreign)]
    second.post("GM", "Faro", to=["Luis"])
    # Being the GM of one campaign opens nothing in another.
    Table().stage.seat(table.user("Ana"), "gm")
    second.post("GM", "Mar [privado=Luis]faro[/privado]")
    address = reverse("chronicle:search_everywhere")
    assert shown(table.client("Ana").get(address, {"q": "faro"})) == [posts[1], posts[0]]
    assert shown(table.client("outsider").get(address, {"q": "faro"})) == []
    assert found(table, "GM", "faro") == [posts[0]]


def test_campaign_pages_by_title_text_and_passage(table):
    city = page(table, "La Ciénaga", "Hay barro. [privado=Ana]Y un caimán.[/privado]")
    plan = page(table, "Plan", "El caimán ataca", readers=GM_ALONE)

    def pages(name, typed):
        return [one for one, _ in find_pages([table.viewer(name)], read_query(typed).terms)]

    assert pages("Luis", "cienaga") == pages("Luis", "barro") == pages("Ana", "caiman") == [city]
    assert (pages("Luis", "caiman"), pages("GM", "caiman")) == ([], [city, plan])


def test_a_snippet_marks_its_matches_and_stays_text():
    terms = read_query('"cancion triste" scri*').terms
    assert snippet("<script> ¡Canción  triste!", terms) == "&lt;<mark>script</mark>&gt; ¡<mark>Canción  triste</mark>!"
    long = snippet("a " * 100 + "script " + "b " * 100, terms)
    assert long == "…" + "a " * 12 + "<mark>script</mark>" + " b" * 28 + "…"


def test_queries_do_not_grow_with_the_hits(table):
    def queries():
        client = table.client("Luis")
        with CaptureQueriesContext(connection) as asked:
            client.get(reverse("chronicle:search", args=[table.campaign.key]), {"q": "mar"})
        return len(asked)

    table.post("GM", "Mar [privado=Luis]mar[/privado]")
    few = queries()
    bulk(table, ["mar"] * 15)
    assert queries() == few


def test_migrating_restores_a_lost_trigger_and_what_it_missed(table):
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        cursor.execute(f"DROP TRIGGER {index.POSTS.table}_insert" + " ON posts_post" * (connection.vendor != "sqlite"))
    missed = table.post("GM", "Ancla")
    assert found(table, "GM", "ancla") == []
    call_command("migrate", verbosity=0)
    later = table.post("GM", "Ancla")
    assert found(table, "GM", "ancla") == [later, missed]


@pytest.mark.parametrize("filler", ["de la " * 300, "y " * 17000], ids=["a word 300 times", "17,000 words"])
def test_a_phrase_is_found_however_late_it_comes(table, filler):
    (post,) = bulk(table, [filler + "la llave de la cripta"])
    assert found(table, "Ana", '"llave de la cripta"') == [post]
    assert found(table, "Ana", '"cripta de la llave"') == found(table, "Ana", '"ave de la"') == []


def test_the_upgrade_rebuilds_an_index_of_the_released_shape(table):
    (post,) = bulk(table, ["y " * 17000 + "llave rota"])
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
            cursor.execute(f"ALTER TABLE {index.POSTS.table} DROP COLUMN spaced CASCADE")
            cursor.execute(f"DROP FUNCTION {index.FOLD}")
            cursor.execute(f"CREATE FUNCTION {index.FOLD}(text) RETURNS tsvector RETURN to_tsvector('simple', $1)")
    migration = import_module("chronicle.migrations.0004_whole_phrases")
    migration.rebuild(None, SimpleNamespace(connection=connection))
    assert found(table, "Ana", '"llave rota"') == [post]


def test_recaps_and_summaries_are_found_by_those_who_read_their_scenes(table):
    cellar = table.stage.scene("El sótano", ["Ana"], "Huele a **moho**.", private=True)
    recap = "Tom & Ana\n\nhallaron la **lla**ve\nrota."
    save_chapter(table.viewer("GM"), Chapter(campaign=table.campaign), "La caída", recap, [cellar])

    def titles(name, typed):
        return [hit.title for hit in find_recaps([table.viewer(name)], read_query(typed).terms)]

    assert titles("Ana", '"llave rota"') == titles("Ana", "caida hall*") == ["La caída"]
    assert titles("Ana", "moho") == ["El sótano"]
    assert titles("Ana", "amp") == titles("Ana", "strong") == titles("Luis", "llave") == titles("Luis", "moho") == []
    assert "<mark>llave</mark>" in get(table, "Ana", "search", q="llave").text
