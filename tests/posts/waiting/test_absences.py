from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns import actions as campaign_actions
from campaigns.absences import Absence
from campaigns.ledger.models import Ledger
from characters.models import Offer
from posts import access
from posts.actions.offers import take_offer
from posts.actions.pace import go_away
from posts.actions.publish import publish
from posts.actions.void import void_event
from posts.models import Pace, StandingOrder
from posts.writing.draft import Writing
from tests.leaks import plot
from tests.leaks.test_markers import markers_found
from tests.posts.waiting.test_awaited import mine
from tests.posts.waiting.test_deadlines import automatic, later
from tests.table import AnyDice


def send(table, name, **form):
    return table.client(name).post(reverse("posts:pace", args=[table.campaign.key]), form)


def away(table, borrower=None, starts=0, ends=72):
    now, seat = timezone.now(), borrower and table.viewer(borrower).member
    go_away(table.viewer("Ana"), now + timedelta(hours=starts), now + timedelta(hours=ends), seat)


def test_standing_orders_run_for_those_dates_with_no_pace_and_not_again_after_a_void(table):
    assert send(table, "Ana", do=table["Ana"].key, tag="[esquivar]").status_code == 302
    table.post("GM", "[combate todos]")
    away(table, starts=24)
    later(1)
    assert automatic(table) == []
    later(25)
    assert (automatic(table), table.read("Ana", "stance")) == (["dodge"], "dodge")
    void_event(table.viewer("GM"), table.events.last(), "")
    later(26)
    table.post("GM", "[turno]")
    later(73)
    assert automatic(table) == ["dodge"]


@pytest.mark.parametrize(
    "tag", ["hola", "[ataque Nadie]", "[tirada 1d6]", "[esquivar] [correr]", "[turno]", "[esquivar, como Luis]"]
)
def test_an_order_is_checked_when_it_is_saved(table, tag):
    form = send(table, "Ana", do=table["Ana"].key, tag=tag).context["orders"][table["Ana"].key]
    assert (bool(form.errors), form["tag"].value(), StandingOrder.objects.count()) == (True, tag, 0)


def test_each_sets_only_what_is_theirs(table):
    send(table, "Luis", do=table["Ana"].key, tag="[esquivar]")
    assert send(table, "Luis", do="pace", hours=1).status_code == 404
    assert (StandingOrder.objects.count(), Pace.objects.count()) == (0, 0)
    send(table, "GM", do="pace", hours=48)
    assert Pace.objects.get().hours == 48


def test_an_absence_covers_its_last_day_and_can_be_ended(table):
    today = timezone.localdate()
    assert send(table, "Ana", do="away", first=today, last=today - timedelta(1)).context["away"].errors
    send(table, "Ana", do="away", first=today - timedelta(1), last=today + timedelta(1))
    assert Absence.objects.get().covers(timezone.now())
    send(table, "Ana", do="back")
    assert not Absence.objects.exists()


def test_a_borrower_writes_and_rolls_as_her_for_those_dates(table):
    ana = table["Ana"].key
    away(table, "Luis", starts=24)
    assert ana not in access.speakers(table.viewer("Luis"), table.scene)
    away(table, "Luis")
    table.post("GM", "[combate Ana y Matón] [pedir Ana, Astucia] [pedir Ana, Aplomo, oculta]")
    assert (mine(table, "Luis"), mine(table, "Ana")) == ([("Ana", "turn"), ("Ana", "request")], [("Ana", "request")])
    take_offer(table.viewer("Luis"), table.scene, Offer.objects.first(), dice=AnyDice())
    publish(table.viewer("Luis"), table.scene, Writing("[ataque Matón, con espada]", ana), dice=AnyDice())
    assert (mine(table, "Luis"), table.read("Matón", "health") != "") == ([], True)
    later(1)
    assert automatic(table) == []


def test_a_borrower_reads_none_of_her_secrets(db):
    table = plot.open_table("wod")
    away(table, "Luis")
    plot.plant_quiet_secrets(table)
    assert markers_found(table, table.user("Luis"), [{}]) == {}


def test_lent_to_the_gm_or_to_someone_who_leaves(table):
    table.post("GM", "[combate Ana]")
    away(table, "GM")
    assert mine(table, "GM") == [("Ana", "turn")]
    away(table, "Luis")
    campaign_actions.remove(table.viewer("GM"), table.viewer("Luis").member)
    later(1)
    assert automatic(table) == ["pass"]


def test_a_loan_that_starts_by_the_clock_wakes_the_campaign_so_that_the_borrower_is_told(table):
    table.post("GM", "[combate todos]")
    away(table, "Luis", starts=24)
    before = Ledger.objects.get().sequence
    later(23)
    assert Ledger.objects.get().sequence == before
    later(25)
    assert Ledger.objects.get().sequence > before
    assert automatic(table) == []


def test_orders_can_be_picked_from_a_list_that_names_no_stranger(table):
    table.stage.cast("Sombra", {"npc": True, "known": False})
    usual = table.client("Ana").get(reverse("posts:pace", args=[table.campaign.key])).context["usual_orders"]
    assert usual == ["[esquivar]", "[correr]", "[ataque Matón]"]
    assert all(send(table, "Ana", do=table["Ana"].key, tag=tag).status_code == 302 for tag in usual)
