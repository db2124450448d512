from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.actions.edit import editing_sheet
from characters.models import Offer, Status
from posts.actions.edit import delete_post
from posts.actions.offers import dismiss_offer, take_offer
from posts.actions.publish import publish
from posts.actions.scenes import set_closed
from posts.actions.void import void_event
from posts.waiting import waits_for, waits_for_seats
from posts.writing.draft import Writing
from tests.posts.fights.clicking import awaited, press
from tests.table import AnyDice, Table


def name_next(table, *names, to=None):
    keys = frozenset(table[name].key for name in names)
    writing = Writing("¿Qué hacéis?", "narrator", to and frozenset(table[name].key for name in to), next=keys)
    return publish(table.viewer("GM"), table.scene, writing, dice=AnyDice())


def mine(table, name):
    return [(wait.name, wait.reason) for wait in waits_for(table.viewer(name))]


def test_those_named_are_awaited_until_they_post_and_then_the_gm_is(table):
    name_next(table, "Ana", "Luis", "Matón")
    assert (mine(table, "Ana"), mine(table, "GM")) == ([("Ana", "named")], [])
    table.post("Ana", "Corre.")
    assert awaited(table, "Ana") == [("Luis", "named")]
    table.post("Luis", "La sigue.")
    assert awaited(table, "Ana") == awaited(table) == [("GM", "moved")]
    assert mine(table, "GM") == [("", "moved")]
    table.post("GM", "Llegáis.")
    assert awaited(table, "Ana") == awaited(table) == []


def test_whoever_comes_back_from_retirement_is_awaited_for_her_open_request(table):
    table.post("GM", "[pedir Ana, Astucia]")
    for status, waits in [(Status.RETIRED, []), (Status.ACTIVE, [("Ana", "request")])]:
        with editing_sheet(table["Ana"], table.stage.gm) as character:
            character.status = status
            character.save()
        assert awaited(table) == waits


def test_the_composers_tick_boxes_name_them(table):
    assert f'name="next" value="{table["Luis"].key}"' in table.page("Ana")
    form = {"text": "¿Y tú?", "voice": table["Ana"].key, "key": "a" * 10, "next": [table["Luis"].key, "x"]}
    table.client("Ana").post(table.url("reply"), form | {"owner": table.viewer("Ana").member.key})
    assert mine(table, "Luis") == [("Luis", "named")]


def test_naming_again_keeps_the_clock_and_the_gm_can_stop_it(table):
    post = name_next(table, "Ana", "Luis")
    [first] = waits_for(table.viewer("Ana"))
    name_next(table, "Ana")
    assert waits_for(table.viewer("Ana")) == [first]
    press(table, "release", who=table["Ana"].key)
    assert awaited(table) == [("Luis", "named")]
    delete_post(table.viewer("GM"), table.scene, post)
    assert awaited(table) == []


def test_a_request_waits_until_it_is_answered_dropped_or_voided(table):
    table.post("GM", "[pedir todos, Astucia]")
    anas, luiss = Offer.objects.all()
    answer = take_offer(table.viewer("Ana"), table.scene, anas, dice=AnyDice())
    assert awaited(table) == [("Luis", "request")]
    dismiss_offer(table.viewer("GM"), table.scene, luiss)
    assert awaited(table) == [("GM", "moved")]
    void_event(table.viewer("GM"), answer.cards.get().event, "")
    assert awaited(table) == [("Ana", "request")]
    set_closed(table.viewer("GM"), table.scene, True)
    assert mine(table, "Ana") == []


def test_a_round_waits_for_those_who_can_still_act(table):
    table.post("GM", "[combate todos y Matón]")
    assert sorted(awaited(table, "Ana")) == [("Ana", "turn"), ("GM", "turn"), ("Luis", "turn")]
    table.post("Ana", "Duda.")
    table.post("Matón", "[pasar]")
    table.post("GM", "[daño Luis, 7 letal]", scene=table.stage.scene("Otra", ["Luis"]))
    assert awaited(table, "Ana") == awaited(table) == [("Ana", "turn")]
    table.post("Ana", "[esquivar]")
    table.post("GM", "Un momento.")
    assert awaited(table, "Ana") == awaited(table) == [("GM", "moved")]
    table.post("GM", "[combate fin]")
    assert awaited(table) == []


def test_in_strict_order_only_the_next_one_is_awaited(db):
    table = Table("wod", strict_order=True)
    table.post("GM", "[combate Ana, Matón y Luis]", [9, 5, 1])
    for name, who in (("Ana", "Ana"), ("Matón", "GM"), ("Luis", "Luis")):
        assert awaited(table, "Luis") == awaited(table) == [(who, "turn")]
        table.post(name, "[pasar]")


def test_secrets_change_nothing_of_an_outsiders_waiting(table):
    table.post("Luis", "Espera.")
    name_next(table, "Ana", "Luis", to=["Ana"])
    table.post("GM", "[pedir Ana, Astucia, oculta]")
    table.post("GM", "[pedir Luis, Astucia]", to=["Ana"])
    assert (awaited(table, "Luis"), mine(table, "Luis")) == ([("GM", "moved")], [])
    assert mine(table, "Ana") == [("Ana", "named"), ("Ana", "request")]
    name_next(table, "Ana")
    table.post("Ana", "Susurra.", to=[])
    assert awaited(table, "Luis") == [("Ana", "named")]


def test_every_seat_is_answered_by_one_query(db, django_assert_num_queries):
    tables = [Table("wod") for _ in range(3)]
    for table in tables:
        table.post("GM", "[combate todos y Matón]")
    seats = [table.viewer(name).member for table in tables for name in ("GM", "Ana")]
    with django_assert_num_queries(1):
        found = waits_for_seats(seats)
        addresses = [[wait.scene.get_absolute_url() for wait in found[seat.pk]] for seat in seats]
    assert addresses == [[table.url("scene")] for table in tables for _ in range(2)]


def test_keeping_the_waits_reads_and_writes_them_once_for_an_attack(table):
    table.post("GM", "[combate todos y Matón]")
    with CaptureQueriesContext(connection) as queries:
        table.post("Ana", "[ataque Matón]")
    assert [query["sql"].split()[0] for query in queries if "posts_awaited" in query["sql"]] == ["SELECT", "DELETE"]
