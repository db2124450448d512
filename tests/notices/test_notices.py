from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns import actions as campaign_actions
from campaigns import safety
from characters.actions import drafts, experience
from characters.actions.create import create_character
from characters.actions.manage import hand_over
from characters.models import Status
from notices import collecting, post_kinds
from notices.excerpts import lines_of
from notices.models import Kind, Notice
from posts.actions.edit import delete_post, edit_post
from posts.actions.pace import come_back, go_away
from posts.actions.reveal import WHOLE_POST, reveal
from posts.models import Pace, Post
from tests.notices.office import count, told, work
from tests.posts.reading import button_of
from tests.table import Table

pytestmark = pytest.mark.usefixtures("english")


def kinds(user):
    return sorted(Notice.objects.filter(member__user=user, seen=False).values_list("kind", flat=True))


def test_a_busy_scene_is_one_notice_and_none_for_its_author(table):
    for number in range(3):
        table.post("Ana", f"Paso {number}.")
        work()
    assert told(table.user("Luis")) == ["New in “El puerto”, from Ana"]
    assert count(table.user("Luis")) == 1
    assert told(table.user("Ana")) == []


def test_publishing_does_no_work_for_notices(table):
    with CaptureQueriesContext(connection) as queries:
        table.post("GM", "@Ana, [privado=Luis]ojo[/privado]")
    assert [query for query in queries if "notices_" in query["sql"].replace("unseen_notices", "")] == []


def test_mentions_are_found_as_people_type_them(db):
    table = Table(cast={"Ana": {}, "Ana María": {}, "Íñigo Ruiz": {}, "Luis": {}, "Eva": {}})
    readers = ("GM", "Ana", "Ana María", "Íñigo Ruiz", "Luis")
    cases = {
        "Te toca, @ana.": ["Ana"],
        "**@ANA MARIA**, ven": ["Ana María"],
        "@inigo y @DJ": ["GM", "Íñigo Ruiz"],
        "¿@Luis?": ["Luis"],
        f"Hola, @{table.user('Ana')}": ["Ana"],
        "@Anabel, yo@ana.es, `@Ana`": [],
        "> @Ana dijo\n\nYa.": [],
        "Nada. [privado=Ana]@Ana y @Íñigo[/privado]": ["Ana"],
    }
    for text, expected in cases.items():
        post = table.post("Eva", text)
        assert [name for name in readers if post_kinds.kind_of(table.viewer(name), post) == Kind.MENTION] == expected, (
            text
        )


def test_a_secret_is_told_to_its_addressee_and_is_only_a_post_to_the_rest(table):
    table.post("Luis", "Sonríe. [privado=Ana]Guiña.[/privado]")
    table.post("Luis", "[privado]Le robo.[/privado]")
    work()
    assert kinds(table.user("Ana")) == [Kind.SECRET]
    assert {Kind.POSTS, Kind.SECRET} <= set(kinds(table.user("GM")))


def test_a_reveal_leads_to_what_was_revealed(table):
    post = table.post("GM", "La llave está en el faro.", to=["Ana"])
    work()
    reveal(table.viewer("GM"), table.scene, post, [WHOLE_POST], [table["Luis"].key])
    work()
    assert told(table.user("Luis")) == ["A secret has been revealed to you in “El puerto”"]
    page = table.client("Luis").get(reverse("notices:list")).text
    assert "La llave está en el faro." in page
    assert table.url("post", post.key) in page


def test_a_deleted_post_and_a_mention_edited_away_say_nothing(table):
    gone, edited = table.post("Ana", "@Luis, vete."), table.post("Ana", "@Luis, ven.")
    plain = table.post("Ana", "Me arrepiento.")
    work()
    assert count(table.user("Luis")) == 3
    for post in (gone, plain):
        delete_post(table.viewer("Ana"), table.scene, post)
    work()
    assert count(table.user("Luis")) == 1
    edit_post(table.viewer("Ana"), table.scene, edited, "Ven.")
    assert told(table.user("Luis")) == []


def test_a_removed_member_has_nothing(table):
    luis = table.viewer("Luis")
    table.post("GM", "@Luis")
    work()
    campaign_actions.remove(table.viewer("GM"), luis.member)
    table.post("GM", f"@{luis.user}")
    work()
    assert (told(luis.user), count(luis.user)) == ([], 0)


def test_the_header_counts_until_the_notices_are_seen_or_the_scene_is_read(table):
    table.post("GM", "Llueve.")
    work()
    ana, luis = table.client("Ana"), table.client("Luis")
    assert 'bell-count">1<' in ana.get("/").text
    assert "notice-new" in ana.get(reverse("notices:list")).text
    assert "bell-count" not in ana.get("/").text
    luis.get(table.url("scene"))
    work()
    assert "bell-count" not in luis.get("/").text


def test_your_move_lasts_until_it_is_made(table):
    table.post("GM", "[combate todos]")
    work()
    work()
    assert told(table.user("Ana")).count("Your move in “El puerto”") == 1
    table.post("Ana", "[esquivar]")
    work()
    assert Kind.MOVE not in kinds(table.user("Ana"))
    assert Kind.MOVE in kinds(table.user("Luis"))


def test_a_player_is_told_of_the_move_that_was_made_for_her(table):
    Pace.objects.create(campaign=table.campaign, hours=24)
    table.post("GM", "[combate todos]")
    for hours in (0, 20, 26):
        work(hours=hours)
    assert "A move was made for you in “El puerto”" in told(table.user("Ana"))
    assert Kind.STOOD_IN not in kinds(table.user("GM"))


def test_of_two_workers_that_read_together_one_files(table):
    table.post("GM", "@Ana")
    now = timezone.now()
    first, second = collecting.find_notices(table.campaign, now), collecting.find_notices(table.campaign, now)
    assert collecting.save_findings(first, now)
    table.client("Ana").get(reverse("notices:list"))
    assert not collecting.save_findings(second, now)
    assert kinds(table.user("Ana")) == []
    assert collecting.campaigns_behind() == []


def test_history_floods_nobody(table):
    table.post("GM", "@Ana [combate todos]")
    collecting.skip_to_now(table.campaign)
    old = table.post("GM", "@Luis, hace un año.")
    Post.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(days=365))
    work()
    assert not Notice.objects.filter(seen=False).exists()
    table.post("GM", "@Ana, hoy.")
    work()
    assert kinds(table.user("Ana")) == [Kind.MENTION]


def test_every_gm_is_told_of_a_pause_whoever_asked(table):
    safety.ask_for_pause(table.viewer("GM"))
    work()
    assert told(table.user("GM")) == ["Someone has asked for a pause"]
    safety.lift_pause(table.viewer("GM"))
    work()
    assert count(table.user("GM")) == 0


def test_a_character_goes_to_the_gm_and_back(table):
    eva = create_character(table.viewer("GM"), "Eva", status=Status.SUBMITTED, player=table.viewer("Ana").member)
    work()
    assert told(table.user("GM")) == ["Eva is waiting for your approval"]
    drafts.send_back(table.viewer("GM"), eva, "Demasiada Fuerza.")
    work()
    assert told(table.user("GM")) == []
    assert told(table.user("Ana")) == ["The game master has sent Eva back to you"]
    assert "te ha devuelto" in table.client("Ana").get("/").text


def test_experience_goes_to_the_gm_and_back(db):
    table = Table(cast={"Ana": {"xp": 50}})
    what = experience.advancement_for(table.campaign).improvements(table["Ana"])[0].key
    request = experience.ask(table.viewer("Ana"), table["Ana"], what)
    work()
    assert told(table.user("GM")) == ["Ana asks to spend experience"]
    experience.decline(table.viewer("GM"), request, "Aún no.")
    work()
    assert told(table.user("Ana")) == ["The experience that Ana asked to spend has been declined"]
    assert count(table.user("GM")) == 0


def test_an_excerpt_keeps_line_breaks_and_a_spoiler_folded(table):
    post = table.post("GM", "—Uno &\n—Dos\n\n[spoiler=Final]Muere. [spoiler=Más]Todos.[/spoiler][/spoiler]")
    assert [line.text for line in lines_of(post.html)] == ["—Uno &\n—Dos", "[Final…]"]


def test_the_gm_hears_of_a_character_left_behind_and_its_new_player_of_having_it(table):
    campaign_actions.leave(table.viewer("Ana"))
    work()
    assert told(table.user("GM")) == ["Ana has no player"]
    hand_over(table.viewer("GM"), table["Ana"], npc=False, player=table.viewer("Luis").member)
    work()
    assert (told(table.user("GM")), told(table.user("Luis"))) == ([], ["You now play Ana"])


def test_a_gm_who_takes_a_character_is_told_nothing(table):
    hand_over(table.viewer("GM"), table["Ana"], npc=False)
    work()
    assert not Notice.objects.exists()


def test_the_gm_and_the_borrower_hear_of_an_absence_while_it_lasts(table):
    now = timezone.now()
    go_away(table.viewer("Ana"), now, now + timedelta(days=3), table.viewer("Luis").member)
    work()
    assert [kinds(table.user(name)) for name in ("GM", "Luis", "Ana")] == [[Kind.ABSENCE], [Kind.ABSENCE], []]
    assert "is away from" in told(table.user("Luis"))[0]
    come_back(table.viewer("Ana"))
    work()
    assert not Notice.objects.exists()


def test_marking_them_all_as_seen_leaves_those_that_came_later(table, monkeypatch):
    monkeypatch.setattr("notices.views.MOST_LISTED", 1)
    for text in ("@Ana", "@Ana, mira", "Llueve."):
        table.post("GM", text)
    work()
    client, url = table.client("Ana"), reverse("notices:list")
    button = button_of(client.get(url), "stamps")
    table.post("GM", "Psst.", to=["Ana"])
    work()
    client.post(url, button)
    assert (kinds(table.user("Ana")), count(table.user("Ana"))) == ([Kind.SECRET], 1)
