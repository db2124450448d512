import json
import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns import actions as campaign_actions
from campaigns.access import Viewer
from campaigns.models import Role
from notices.chats.forms import ChatForm, DiscordIdForm
from notices.chats.models import Chat
from posts.actions.edit import delete_post
from posts.models import Awaited, Pace
from tests.accounts.factories import UserFactory
from tests.notices import office
from tests.notices.services import PATHS, SECRET, connect, send
from tests.table import Table
from transfer.archive import leftovers

ANA = "80351110224678912"
FAILING = "Los anuncios no llegan al chat del grupo"


def page(table):
    return reverse("chats:page", args=[table.campaign.key])


def test_posts_are_announced_once_with_a_link_and_without_their_words(table, service):
    table.post("GM", "De antes.")
    [test] = connect(table, service)
    assert "se anunciarán aquí" in test
    assert "El chat funciona" in table.client("GM").get(page(table)).text
    table.post("Ana", "Hola.")
    table.post("GM", "Llueve.")
    send()
    [got] = service.take()
    assert got.path == PATHS["discord"] + "?wait=true"
    assert json.loads(got.body) == {
        "content": f"**Ensayo · El puerto** <http://testserver{table.url('first_unread')}>\n"
        "Mensajes nuevos de Ana y Narrador",
        "allowed_mentions": {"parse": [], "users": []},
        "flags": 4,
    }
    send(hours=1)
    assert service.texts() == []


def test_a_post_that_is_deleted_at_once_is_never_announced(table, service):
    connect(table, service, excerpts="on")
    post = table.post("GM", "El asesino es el mayordomo.")
    send(seconds=10)
    delete_post(table.viewer("GM"), table.scene, post)
    table.post("GM", "Llueve. [spoiler]Y truena.[/spoiler] [tirada 1d6]", [4])
    send()
    [text] = service.texts()
    assert ("> Narrador: Llueve." in text, "1d6" in text, "mayordomo" in text, "truena" in text) == (
        True,
        True,
        False,
        False,
    )


def test_a_move_mentions_its_player_and_again_when_time_runs_out(table, service):
    connect(table, service, posts="")
    table.client("Ana").post(page(table), {"number": f" <@{ANA}> "})
    Pace.objects.create(campaign=table.campaign, hours=24)
    table.post("GM", "[pedir Ana, Astucia] [pedir Luis, Astucia]")
    send()
    [message] = [json.loads(one.body) for one in service.take()]
    due = int(Awaited.objects.first().deadline.replace(second=0).timestamp())
    assert re.search(rf"Se espera a Ana <@{ANA}> y Luis: .* <t:{due}:f>$", message["content"])
    assert message["allowed_mentions"] == {"parse": [], "users": [ANA]}
    table.post("Luis", "Miro.")
    send(minutes=2)
    assert service.texts() == []
    send(hours=21)
    [text] = service.texts()
    assert f"Se acaba el tiempo de Ana <@{ANA}> y Luis" in text


def test_the_gm_is_awaited_once_when_the_players_have_moved(table, service):
    connect(table, service, posts="")
    for minutes, name in enumerate(("Ana", "Luis"), 1):
        table.post(name, "Espero.")
        send(minutes=minutes)
    assert ["Se espera al Director" in text for text in service.texts()] == [True]


@pytest.mark.parametrize("name", PATHS)
def test_no_text_can_mention_anyone_or_pass_for_markup(table, service, name):
    connect(table, service, name, excerpts="on")
    table.scene.title = "@here <!channel> <b>"
    table.scene.save()
    table.rename("Ana", "@everyone")
    table.post("Ana", f"`@everyone <@{ANA}> <@&1> <!here> <@U1> @ana_bot <a href='tg://user?id=1'>a</a> [a](b)`")
    send()
    [text] = service.texts()
    assert (text.count("@"), re.findall("@[^\u200b]", text)) == (8, [])
    own = {"discord": ["<ht"], "slack": ["<ht"], "telegram": ["<a ", "</a", "<bl", "</b"]}
    assert re.findall(r"(?<!\\)<..", text) == own[name]


def test_a_crowded_scene_fits_in_one_message_with_every_name(db, service):
    names = [f"{letter}{'_' * 30}🐙" for letter in "ABCDEFGH"]
    table = Table(cast={name: {} for name in names})
    connect(table, service, excerpts="on")
    for name in names[:3]:
        table.post(name, "`" + "*🐙" * 300 + "`")
    table.post("GM", "[combate todos]")
    send()
    [text] = service.texts()
    assert 1000 < len(text.encode("utf-16-le")) // 2 <= 2000
    assert text.partition("Se espera a")[2].count("🐙") == len(names)


def test_telegram_gets_its_topic_and_a_group_is_followed_to_its_new_id(table, service):
    connect(table, service, "telegram", room="https://t.me/c/777/5/90")
    service.answers = [(400, {}, {"ok": False, "parameters": {"migrate_to_chat_id": -100888}})]
    table.post("GM", "Llueve.")
    send()
    got = service.take()
    first, second = (json.loads(one.body) for one in got)
    assert (got[0].path, first["parse_mode"]) == (PATHS["telegram"] + "/sendMessage", "HTML")
    assert (first["chat_id"], first["message_thread_id"], second["chat_id"]) == ("-100777", 5, "-100888")
    assert (Chat.objects.get().room, Chat.objects.get().problem) == ("-100888", "")


@pytest.mark.parametrize(
    ("name", "headers", "body"),
    [
        ("discord", {"Retry-After": "1"}, {"retry_after": 600.5}),
        ("slack", {"Retry-After": "600"}, "rate_limited"),
        ("telegram", {}, {"parameters": {"retry_after": 600}}),
    ],
)
def test_a_wait_is_kept_and_no_scene_is_announced_twice(table, service, name, headers, body):
    connect(table, service, name)
    table.post("GM", "Llueve.")
    table.post("GM", "Truena.", scene=table.stage.scene("El faro", ["Ana"]))
    service.answers = [(200, {}, ""), (429, headers, body)]
    send()
    assert len(service.texts()) == 2
    send(minutes=10)
    assert service.texts() == []
    send(minutes=11)
    assert ["El faro" in text for text in service.texts()] == [True]


@pytest.mark.parametrize(
    ("name", "status", "body", "said"),
    [
        ("discord", 404, {"message": "Unknown Webhook", "code": 10015}, "Unknown Webhook"),
        ("slack", 410, f"channel_is_archived {SECRET}", "channel_is_archived"),
        ("telegram", 403, {"description": "Forbidden: bot was kicked"}, "bot was kicked"),
    ],
)
def test_a_failure_is_shown_to_the_gm_until_a_test_works(table, service, caplog, name, status, body, said):
    connect(table, service, name)
    service.answers = [(status, {}, body)]
    table.post("GM", "Llueve.")
    send()
    gm, ana = (table.client(who).get(page(table)).text for who in ("GM", "Ana"))
    assert (said in gm, said in ana, SECRET in gm + ana + caplog.text) == (True, False, False)
    assert (FAILING in office.told(table.user("GM")), FAILING in office.told(table.user("Ana"))) == (True, False)
    table.client("GM").post(page(table), {"test": ""})
    send()
    assert (len(service.texts()), Chat.objects.get().problem, office.told(table.user("GM"))) == (2, "", [])


def test_a_service_that_stays_down_is_reported_and_then_gets_what_it_missed(table, service):
    connect(table, service)
    service.answers = [(502, {}, "<html>")] * 3
    table.post("GM", "Llueve.")
    for hours, told in enumerate(([], [], [FAILING], []), 1):
        send(hours=hours)
        assert office.told(table.user("GM")) == told
    assert len(service.texts()) == 4


def test_a_chat_stops_with_the_gm_who_gave_it_until_another_takes_it_over(table, service):
    connect(table, service, excerpts="on")
    heir = table.stage.seat(UserFactory(), Role.GM)
    campaign_actions.remove(Viewer.of(heir), table.stage.gm)
    table.post("Ana", "Por fin.")
    send()
    assert (service.texts(), FAILING in office.told(heir.user)) == ([], True)
    client = table.client("anonymous")
    client.force_login(heir.user)
    client.post(page(table), {"address": "", "posts": "on"})
    table.post("Luis", "Ya.")
    send(minutes=2)
    assert [text.splitlines()[1] for text in service.texts()] == ["Mensajes nuevos de Luis"]


def test_only_the_gm_sets_it_up_and_players_see_nothing_until_then(table, service):
    ana, tab = table.client("Ana"), reverse("campaigns:table", args=[table.campaign.key])
    assert (page(table) in table.client("GM").get(tab).text, page(table) in ana.get(tab).text) == (True, False)
    connect(table, service)
    assert page(table) in ana.get(tab).text
    for fields in ({"address": service.url + PATHS["slack"]}, {"test": ""}, {"remove": ""}):
        assert ana.post(page(table), fields).status_code == 404
    table.client("GM").post(page(table), {"remove": ""})
    assert ana.get(page(table)).status_code == 404


def test_a_deleted_campaign_says_nothing_and_its_chat_is_erased_with_it(table, service):
    connect(table, service)
    table.post("GM", "Llueve.")
    send()
    table.post("GM", "Truena.")
    type(table.campaign).objects.update(deleted_at=timezone.now() - timedelta(days=1))
    send(minutes=2)
    leftovers.discard(table.campaign)
    assert (len(service.texts()), Chat.objects.count()) == (1, 0)


HOOK, BOT = f"https://discord.com{PATHS['discord']}", f"https://api.telegram.org{PATHS['telegram']}/sendMessage"


@pytest.mark.parametrize(
    ("address", "room", "saved"),
    [
        (f" <{HOOK}/>\u200b\n", "x", ("discord", HOOK, "")),
        (f"{HOOK}/slack?wait=1&thread_id=9", "", ("discord", f"{HOOK}?thread_id=9", "")),
        (f"https://hooks.slack.com{PATHS['slack']}", "", ("slack", f"https://hooks.slack.com{PATHS['slack']}", "")),
        (f"12:{SECRET}", "−100 777", ("telegram", BOT, "-100777")),
        (f"bot12:{SECRET}", "t.me/la_mesa/40?single", ("telegram", BOT, "@la_mesa")),
        (BOT, "https://web.telegram.org/a/#-4012", ("telegram", BOT, "-4012")),
        (BOT, "https://t.me/+invitation", "room"),
        (BOT, "", "room"),
        ("https://discord.com/channels/1/2", "", "address"),
        ("https://discord.com/api/webhooks/1/a/../../../users", "", "address"),
        (HOOK.replace("https", "http"), "", "address"),
        ("", "", "address"),
    ],
)
def test_addresses_as_people_paste_them(address, room, saved):
    form = ChatForm(None, {"address": address, "room": room})
    found = tuple(form.cleaned_data[name] for name in ("service", "address", "room")) if form.is_valid() else None
    assert (found or " ".join(form.errors)) == saved


@pytest.mark.parametrize("typed", ["ana#1234", "123", "9" * 19, "٨" * 18, f"&{ANA}"])
def test_only_an_id_that_discord_would_take_is_kept(typed):
    assert "17 a 19" in DiscordIdForm({"number": typed}).errors["number"][0]
