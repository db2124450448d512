"""What a card says, to whom, and what it offers."""

from dataclasses import replace

import pytest

from rules.hitos import SYSTEM
from rules.hitos.tracks import Track
from rules.results import Note, Sight
from rules.tags.reading import read_tag
from tests.rules.hitos.table import GM, names, new_world, player, run


def offered(world, author, at=-1):
    return {reaction.title.code: reaction for reaction in SYSTEM.reactions(world, author, world.past[at])}


def test_a_revision_shows_which_dice_stayed_and_which_are_read():
    world, _ = run(new_world(), "ana", "tirada Reflejos", 7, 2, 3)
    _, result = run(world, "ana", "aspecto Exboxeador, repetir m C", 7, 4)
    dice = [(die.name, die.face, die.kept, die.counts) for die in result.rolls[0].dice]
    assert dice == [("m", 4, False, False), ("C", 7, True, True), ("M", 7, False, True)]
    assert result.revises == world.past[-1].event


def test_a_card_offers_each_reader_their_own_options():
    world, _ = run(new_world(), "ana", "tirada Reflejos", 7, 2, 3)
    assert set(offered(world, player("ana"))) == {"hitos.offer.favour", "hitos.offer.favour.exhaust"}
    assert offered(world, player("luis"))["hitos.offer.against.exhaust"].choices == ("Cojera",)
    assert set(offered(world, GM)) == {"hitos.offer.against"}
    assert set(offered(world.change("ana", drama=0), player("ana"))) == {"hitos.offer.favour.exhaust"}


def test_the_tags_that_a_card_offers_run():
    world, _ = run(new_world(), "ana", "tirada Reflejos", 7, 2, 3)
    world, _ = run(world, "ana", "tirada Voluntad", 9, 9, 9)
    hinder = offered(world, player("luis"), 0)["hitos.offer.against"]
    world, result = run(world, hinder.actor, hinder.tag("Sí, y qué", ["M"]), 8)
    assert result.figures.total == 7
    assert not offered(world, player("ana"), 0)
    (refuse,) = offered(world, player("ana")).values()
    assert run(world, refuse.actor, refuse.tag())[1].figures.total == 8


def test_a_player_is_not_offered_an_npcs_aspects():
    world, _ = run(new_world(), "thug", "tirada Reflejos", 7, 2, 3)
    assert offered(world, player("luis"))["hitos.offer.against"].choices == ("Cojera",)


@pytest.mark.parametrize(
    "tag", ["arcano Mal de ojo, uso menor, sin testigos, aspecto Tuerto", "tirada Voluntad + Mal de ojo, agotar Tuerto"]
)
def test_an_npcs_sheet_is_not_named_to_everyone(tag):
    _, result = run(new_world(), "thug", tag, 2, 5, 8)
    notes = [line for line in (result.title, *result.gist, *result.lines) if isinstance(line, Note)]
    public = repr([note for note in notes if note.sight in (Sight.ALL, Sight.NO_SCORES)])
    assert "hitos.an_aspect" in public
    assert not any(secret in public for secret in ("Tuerto", "Mal de ojo", "total", "Drama"))


@pytest.mark.parametrize(
    ("who", "tag", "faces", "stress", "offer"),
    [
        (None, "terror Ana, horror", (2, 3, 4), 0, "contacto"),
        (None, "terror Ana, horror", (10, 10, 4), 0, None),
        (None, "terror Ana, pánico", (2, 3, 4), 0, None),
        ("ana", "arcano Nigromancia, uso menor, sin testigos", (1, 1, 4), 0, "abuso"),
        ("ana", "arcano Nigromancia, uso menor, sin testigos", (2, 3, 4), 5, "abuso"),
        ("ana", "arcano Nigromancia, uso menor, sin testigos", (2, 3, 4), 4, None),
    ],
)
def test_the_gm_is_offered_a_point_of_degeneration(who, tag, faces, stress, offer):
    _, result = run(new_world().change("ana", mind=Track(lost=stress)), who, tag, *faces)
    assert [one.tag for one in result.offers] == ([f"degeneración #ana, +1, causa {offer}"] if offer else [])


def test_a_revision_does_not_offer_the_same_point_again():
    world, _ = run(new_world(), None, "terror Ana, horror", 2, 3, 4)
    assert run(world, "ana", "aspecto Exboxeador")[1].offers == ()


def test_a_players_rulings_are_pointed_out():
    _, result = run(new_world(), "ana", "ataque Matón, con granada, daño 2", 2, 3, 4)
    assert [ruling.es for ruling in result.rulings] == ["granada: no está en la ficha", "daño"]
    assert run(new_world(), "ana", "ataque Matón", 2, 3, 4)[1].rulings == ()


@pytest.mark.parametrize(
    ("tag", "doubted"), [("3d10+12", True), ("3d10, +9", True), ("3d10", False), ("2d10+12", False)]
)
def test_plain_dice_that_look_like_a_check_are_queried(tag, doubted):
    command = read_tag(f"tirada {tag}", names(new_world(), "ana"))
    assert bool(command.verb.doubt(new_world(), command)) == doubted


def test_only_a_recent_roll_can_be_picked_by_its_label():
    world, _ = run(new_world(), "ana", 'tirada Reflejos, "Salto"', 7, 2, 3)
    world, _ = run(world, "ana", "tirada Voluntad", 9, 9, 9)
    assert offered(world, player("ana"), 0)
    assert not offered(replace(world, past=(replace(world.past[0], recent=False), world.past[1])), player("ana"), 0)
