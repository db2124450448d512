"""A post's tags share one batch of writes, and many of them are tried dry before the lock."""

import pytest

from posts.actions import publish
from posts.models import Declaration, Fight, Fighter
from posts.writing.draft import PostRefused
from tests.audit import discrepancies
from tests.table import Table

pytestmark = pytest.mark.django_db

MANY = publish.FEW_TAGS + 1


def meanwhile(monkeypatch, action):
    """It happens after the next post's early try, and before that post has the lock."""
    take_lock = publish.scene_transaction

    def late(*given):
        monkeypatch.undo()
        action()
        return take_lock(*given)

    monkeypatch.setattr(publish, "scene_transaction", late)


def test_a_row_that_changes_and_changes_back_keeps_both_in_its_history(table):
    table.post("GM", "[daño Ana, 1 contundente] [curar Ana, 1]")
    hurt, healed = (event.changes.get(field="health") for event in table.events.order_by("pk"))
    assert (hurt.before, hurt.after) == (healed.after, healed.before)
    assert list(discrepancies()) == []


def test_one_post_ends_a_round_and_declares_for_the_next(table):
    table.post("GM", "[combate Ana, Matón, declarado] [ataque Ana, como Matón]")
    table.post("GM", "[turno] [ataque Ana, como Matón]")
    assert (Fight.objects.get().round, Declaration.objects.get().event) == (2, table.events.order_by("pk").last())
    assert list(discrepancies()) == []


def test_one_post_ends_a_fight_and_starts_another(table):
    table.post("GM", "[combate Ana, Matón, declarado] [ataque Ana, como Matón]")
    table.post("GM", "[combate fin] [combate Luis, Matón]")
    assert {str(one) for one in Fighter.objects.all()} == {"Luis", "Matón"}
    assert not Declaration.objects.exists()
    assert list(discrepancies()) == []


def test_many_tags_play_from_the_sheet_as_it_is_under_the_lock(monkeypatch):
    table = Table("wod", {"Ana": {"counters": {"Vitae": MANY + 2}}})
    meanwhile(monkeypatch, lambda: table.post("GM", "[gastar Vitae, 2, como Ana]"))
    table.post("Ana", "[gastar Vitae, 1] " * MANY)
    assert table["Ana"].counters.get().value == 0


def test_many_tags_are_refused_for_what_happened_while_they_waited(monkeypatch):
    table = Table("wod", {"Ana": {"counters": {"Vitae": MANY}}})
    meanwhile(monkeypatch, lambda: table.post("GM", "[gastar Vitae, 1, como Ana]"))
    with pytest.raises(PostRefused):
        table.post("Ana", "[gastar Vitae, 1] " * MANY)
    assert table["Ana"].counters.get().value == MANY - 1


def test_one_roll_among_tags_that_draw_nothing_gets_the_real_dice(table):
    table.post("GM", "[px Ana, +1] " * 6 + "[tirada 2d10] [px Luis, +1]", [7, 9])
    assert (table.events.get(text="tirada 2d10").rolls.get().faces, table["Ana"].xp) == ([[7, 10], [9, 10]], 6)
