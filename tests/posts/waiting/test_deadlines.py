from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.signals import pause_lifted
from characters.actions.manage import hand_over
from posts import unread
from posts.actions.deadlines import run_due
from posts.actions.pace import set_pace, set_standing_order
from posts.actions.void import void_event
from posts.waiting import waits_for
from tests.posts.fights.clicking import awaited, seen_by, turns
from tests.posts.waiting.test_awaited import name_next
from tests.table import AnyDice, Table


def later(hours):
    """Who is reminded when the worker runs that many hours from now."""
    reminders = run_due(timezone.now() + timedelta(hours=hours), AnyDice())
    return sorted(reminder.wait.name or "GM" for reminder in reminders)


def start_fight(table, manner=""):
    set_pace(table.viewer("GM"), 48)
    set_standing_order(table.viewer("Ana"), table["Ana"].key, " [Ataque al Matón, con espada] ")
    table.post("GM", f"[combate Ana, Luis y Matón{manner}]", [9, 5, 1])
    return table


@pytest.fixture
def fight(table):
    return start_fight(table)


def automatic(table):
    return [event.result.verb for event in table.events if event.result.automatic]


def test_one_reminder_then_the_standing_order_or_a_pass(fight):
    assert [later(hours) for hours in (35, 37, 47)] == [[], ["Ana", "GM", "Luis"], []]
    assert automatic(fight) == []
    assert later(49) == later(500) == []
    assert automatic(fight) == ["attack", "pass"]
    assert fight.read("Matón", "health") != ""
    assert "Automática" in fight.page("Luis")
    assert (seen_by(fight, "GM").round, awaited(fight)) == (1, [("GM", "turn")])


def test_an_order_that_cannot_be_done_passes(fight):
    fight.post("GM", "[daño Matón, 9 agravado]")
    later(37), later(49)
    assert automatic(fight) == ["pass", "pass"]


def test_in_a_declared_round_the_order_is_declared(table):
    start_fight(table, ", declarado")
    later(37), later(49)
    assert (turns(table)[0], table.read("Matón", "health")) == (("Ana", "declared"), "")
    table.post("GM", "[turno]", [8, 1, 1])
    assert table.read("Matón", "health") != ""


def test_a_void_gives_the_turn_back_with_a_new_deadline(fight):
    later(37), later(49)
    attack = next(event for event in fight.events if event.result.verb == "attack")
    void_event(fight.viewer("GM"), attack, "")
    assert (later(1), fight.read("Matón", "health"), turns(fight)[0]) == ([], "", ("Ana", "up"))
    assert later(37) == ["Ana"]


def test_after_a_week_down_the_reminder_still_comes_first(fight):
    assert later(168) == ["Ana", "GM", "Luis"]
    later(179)
    assert automatic(fight) == []
    later(181)
    assert automatic(fight) == ["attack", "pass"]


def test_a_request_is_rolled_and_someone_named_is_no_longer_awaited(table):
    set_pace(table.viewer("GM"), 48)
    table.post("GM", "[pedir Ana, Astucia]")
    name_next(table, "Luis")
    later(37), later(49)
    assert automatic(table) == [table.world().system.check.key, "aside"]
    assert awaited(table) == [("GM", "moved")]


def test_a_request_that_cannot_be_rolled_is_left_to_the_gm(table):
    set_pace(table.viewer("GM"), 48)
    table.post("GM", "[pedir Ana, Astucia] [daño Ana, 9 agravado]")
    later(37), later(49)
    assert (automatic(table), table.scene.awaited.get().wake_at) == ([], None)
    assert [len(waits_for(table.viewer(name))) for name in ("Ana", "GM")] == [0, 1]


def test_whoever_takes_a_character_over_gets_a_reminder_of_their_own(table):
    set_pace(table.viewer("GM"), 48)
    name_next(table, "Ana")
    assert later(37) == ["Ana"]
    hand_over(table.viewer("GM"), table["Ana"], npc=False, player=table.viewer("Luis").member)
    assert not table.scene.awaited.get().reminded


def test_a_new_pace_reaches_those_already_awaited_and_none_means_no_deadline(table):
    name_next(table, "Ana")
    assert later(5000) == []
    set_pace(table.viewer("GM"), 4)
    assert later(3.1) == ["Ana"]
    set_pace(table.viewer("GM"), None)
    later(5000)
    assert [wait.deadline for wait in waits_for(table.viewer("Ana"))] == [None]


def test_no_clock_runs_during_a_pause(fight):
    now = timezone.now()
    fight.scene.awaited.update(deadline=now - timedelta(hours=2), wake_at=now - timedelta(hours=14))
    Campaign.objects.update(paused_at=now - timedelta(hours=30))
    assert later(0) == []
    Campaign.objects.update(paused_at=None)
    pause_lifted.send(Campaign, campaign=fight.campaign, since=now - timedelta(hours=30))
    assert [later(hours) for hours in (15, 17)] == [[], ["Ana", "GM", "Luis"]]


def test_many_servers_do_each_thing_once(transactional_db):
    table, together = start_fight(Table("wod")), Barrier(4)

    def server(hours):
        together.wait()
        try:
            return later(hours)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        reminded = [name for hours in (37, 49) for names in pool.map(server, [hours] * 4) for name in names]
    assert sorted(reminded) == ["Ana", "GM", "Luis"]
    assert sorted(automatic(table)) == ["attack", "pass"]


def test_voiding_a_lapse_awaits_her_again(table):
    set_pace(table.viewer("GM"), 48)
    name_next(table, "Luis")
    later(37), later(49)
    void_event(table.viewer("GM"), table.events.last(), "")
    assert awaited(table) == [("Luis", "named")]


def test_an_automatic_move_is_unread_for_its_own_player(fight):
    fight.post("Luis", "[pasar]")
    fight.page("Ana")
    later(37), later(49)
    assert unread.first_unread(fight.viewer("Ana"), fight.scene).author == fight.viewer("Ana").member
    assert [one.scene for one in unread.unread_scenes([fight.viewer("Ana")])] == [fight.scene]
