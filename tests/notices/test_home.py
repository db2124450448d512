from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.audiences import Readers
from campaigns.models import Audience, Role
from characters.actions.create import create_character
from characters.models import Status
from posts.actions.scenes import set_closed
from posts.models import Awaited, Post, Scene, Voice
from tests.accounts.factories import UserFactory
from tests.campaigns.factories import MemberFactory
from tests.posts.reading import button_of


def section(page, name):
    return page.split(f'id="{name}"')[1].split("</section>")[0]


def test_your_move_comes_first_and_then_what_is_unread(table):
    tavern = table.stage.scene("La taberna", ["Ana", "Luis"])
    table.post("GM", "Humo.", scene=tavern)
    table.post("GM", "[combate todos]")
    table.post("Luis", "[esquivar]")
    ana, luis = table.client("Ana").get("/").text, table.client("Luis").get("/").text
    assert table.url("first_unread") in section(ana, "your-move")
    assert "El puerto" not in section(ana, "unread") + section(luis, "your-move")
    assert table.url("first_unread", scene=tavern) in section(ana, "unread")
    client = table.client("Ana")
    button = button_of(client.get("/"), "up_to")
    assert "La taberna" not in client.post(reverse("campaigns:mark_all_read"), button, follow=True).text


def test_a_gm_sees_what_waits_for_approval(table):
    create_character(table.viewer("GM"), "Evarista", status=Status.SUBMITTED, player=table.viewer("Ana").member)
    assert "Evarista" in section(table.client("GM").get("/").text, "your-move")
    assert "Evarista" not in table.client("Luis").get("/").text


def test_scenes_closed_before_one_came_are_no_news(table):
    table.post("GM", "Fin.")
    set_closed(table.viewer("GM"), table.scene, True)
    assert "El puerto" in table.client("Ana").get("/").text
    assert "El puerto" not in table.client("spectator").get("/").text


def seat_in_a_busy_campaign(user, role):
    seat = MemberFactory(user=user, role=role)
    other = MemberFactory(campaign=seat.campaign)
    audience = Audience.of(seat.campaign_id, Readers(members=frozenset({seat.key})))
    for private in (None, audience):
        scene = Scene.objects.create(campaign=seat.campaign, title="Escena", audience=private)
        Post.objects.create(scene=scene, sequence=1, page=1, author=other, voice=Voice.ONESELF, reach=audience)
    Awaited.objects.create(scene=scene, reason="moved")


def test_fifty_campaigns_cost_the_queries_of_two(db, client):
    user, costs = UserFactory(), []
    client.force_login(user)
    for pairs in (1, 24):
        for role in (Role.GM, Role.PLAYER) * pairs:
            seat_in_a_busy_campaign(user, role)
        with CaptureQueriesContext(connection) as queries:
            context = client.get("/").context
        costs.append(len(queries))
    assert (len(context["seats"]), len(context["moves"]), len(context["unread_scenes"])) == (50, 25, 100)
    assert costs[0] == costs[1] <= 16
