"""Where one feature's effect meets another's."""

from campaigns.ledger.voiding import dependents
from posts.actions.scenes import start_scene


def test_the_next_rounds_declarations_build_on_the_round_that_ended(table):
    table.post("GM", "[combate todos y Matón, declarado]")
    table.post("GM", "[turno]")
    round = table.events.last()
    table.post("Ana", "[ataque Matón]")
    assert dependents(round) == [table.events.last()]


def test_an_aspect_that_passes_the_horror_test_withdraws_the_point_offered(hitos_table):
    hitos_table.post("GM", "[terror Ana, horror]", [2, 3, 4])
    offer = hitos_table.events.get().offers.get()
    hitos_table.post("Ana", "[aspecto Exboxeadora, repetir m C]", [10, 10])
    offer.refresh_from_db()
    assert (offer.open, offer.answer) == (False, None)


def test_the_gm_applies_an_offered_point_from_its_card(hitos_table):
    hitos_table.post("GM", "[terror Ana, horror]", [2, 3, 4])
    url = hitos_table.url("take_offer", hitos_table.events.get().offers.get().key)
    assert [url in hitos_table.page(name) for name in ("GM", "Ana")] == [True, False]
    hitos_table.client("GM").post(url)
    assert hitos_table.read("Ana", "degeneration") == 1


def test_a_fighter_lost_to_degeneration_can_still_be_attacked(hitos_table):
    scene = start_scene(hitos_table.viewer("GM"), "Con todos")
    hitos_table.post("GM", "[combate todos] [degeneración Ana, +10]", scene=scene)
    hitos_table.post("Luis", "[ataque Ana]", [5, 6, 7], scene=scene)
    assert hitos_table.read("Ana", "wounds") == 7
