import pytest

from posts.actions.edit import delete_post
from posts.actions.offers import take_offer
from posts.actions.void import void_event
from posts.models.waiting import Reason
from tests.table import AnyDice


def test_a_deleted_posts_request_is_offered_to_nobody_and_awaits_nobody(table):
    post = table.post("GM", "[pedir Ana y Luis, Astucia + Compostura]")
    hers, his = (table[name].offers.get() for name in ("Ana", "Luis"))
    take_offer(table.viewer("Luis"), table.scene, his, dice=AnyDice())
    button = table.url("take_offer", hers.key)
    assert button in table.page("Ana")

    delete_post(table.viewer("GM"), table.scene, post)
    void_event(table.viewer("GM"), table.events.last(), "Ya no hace falta")
    for name in ("Ana", "Luis", "GM"):
        assert not any(table.url("take_offer", offer.key) in table.page(name) for offer in (hers, his))
    assert table.client("Ana").post(button).status_code == 404
    assert table.events.count() == 2


def test_the_wait_ends_with_the_post(table):
    post = table.post("GM", "[pedir Ana, Astucia + Compostura]")
    assert table.scene.awaited.filter(reason=Reason.REQUEST).exists()
    delete_post(table.viewer("GM"), table.scene, post)
    assert not table.scene.awaited.filter(reason=Reason.REQUEST).exists()


@pytest.mark.parametrize("deleted", [False, True])
def test_a_point_of_degeneration_is_offered_whatever_becomes_of_the_post(hitos_table, deleted):
    post = hitos_table.post("GM", "[terror Ana, horror]", [2, 2, 3])
    if deleted:
        delete_post(hitos_table.viewer("GM"), hitos_table.scene, post)
    assert hitos_table.url("take_offer", hitos_table.events.get().offers.get().key) in hitos_table.page("GM")
