import re
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy

import pytest
from django.core import mail
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.actions import change_email, save_preferences
from accounts.models import User
from campaigns import actions as campaign_actions
from notices import access
from notices.mail import links, outbox
from notices.models import Mailbox, Notice, When
from posts.actions.edit import delete_post
from posts.models import Pace, Post
from tests.accounts.factories import UserFactory
from tests.notices.office import SITE, deliver, mails, open_mail, subscribe, told, whole, work


def link(message, name):
    return re.search(rf"{SITE}(/notices/{name}/\S+)", message.body)[1]


def test_each_message_is_built_for_its_reader(mailing):
    """A post that opens with Ana's passage and holds a blind roll."""
    mailing.post("Luis", '[privado=Ana]Tengo la llave.[/privado] Miro al mar. [tirada 1d1000, ciega, "Acecho"]', [777])
    deliver()
    spectator = mailing.user("spectator")
    subscribe(spectator)
    mailing.post("GM", '[privado=Ana]Te siguen.[/privado] Anochece. [tirada 1d1000, ciega, "Sombra"]', [888])
    deliver(minutes=10)

    def parts(user, index):
        message = mails(user)[index]
        return [
            re.sub(r"https://\S+|style=\"[^\"]*\"", "", part)
            for part in (message.body, message.alternatives[0].content)
        ]

    for part in parts(mailing.user("Ana"), 0):
        assert "Tengo la llave." in part
        assert "777" not in part
    for part in parts(mailing.user("GM"), 0):
        assert "Tengo la llave." in part
        assert "777" in part
    for part in parts(mailing.user("Luis"), 0) + parts(spectator, 0):
        assert "Anochece." in part
        assert not re.search("Te siguen|Sombra|888|secreto|Solo para", part)
    assert mails(mailing.user("Ana"))[0].subject == "[Ensayo] Un secreto para ti en «El puerto»"
    assert mails(mailing.user("Luis"))[0].subject == "[Ensayo] Novedades en «El puerto», de Narrador"


def test_a_mail_is_in_its_readers_language_and_zone(mailing):
    save_preferences(mailing.user("Ana"), language="en", time_zone="Asia/Tokyo")
    post = mailing.post("GM", "@Ana y @Luis")
    at = (timezone.now() - timedelta(days=1)).replace(hour=22, minute=58)
    Post.objects.filter(pk=post.pk).update(created_at=at)
    deliver()
    [english], [spanish] = mails(mailing.user("Ana")), mails(mailing.user("Luis"))
    assert english.subject == "[Ensayo] Narrator mentions you in “El puerto”"
    assert "07:58" in english.body
    assert "te menciona" in spanish.subject
    assert "22:58" in spanish.body


def test_users_text_stays_text(mailing):
    mailing.campaign.name = "Año\r\nBcc: x@example.org\u2028=?utf-8?q?hola?= <b>"
    mailing.campaign.save()
    mailing.post("GM", "<script>alert(1)</script> & {{ site }}")
    deliver()
    [message] = mails(mailing.user("Ana"))
    parsed = message_from_bytes(message.message().as_bytes(), policy=policy.default)
    assert parsed["Subject"].strip().startswith("[Año Bcc: x@example.org = ?utf-8?q?hola?= <b>] ")
    assert parsed["Bcc"] is None
    assert "<script>alert(1)</script> & {{ site }}" in message.body
    assert not re.search("<script|<b>", message.alternatives[0].content)


def test_a_busy_day_is_one_mail_at_once_and_one_the_next_day(mailing):
    luis = mailing.user("Luis")
    Mailbox.objects.update(digest_hour=(timezone.now().hour + 12) % 24)
    for number in range(4):
        mailing.post("Ana", f"Paso {number}.")
        deliver(hours=number)
    assert len(mails(luis)) == 1
    work(hours=13)
    assert re.findall(r"Paso \d", mails(luis)[1].body) == ["Paso 1", "Paso 2", "Paso 3"]


def test_the_digest_gathers_a_day_and_none_means_none(mailing):
    ana, luis = mailing.user("Ana"), mailing.user("Luis")
    subscribe(ana, When.DAILY)
    subscribe(luis, When.NEVER)
    Mailbox.objects.update(digest_hour=(timezone.now().hour + 12) % 24)
    for text in ("Llueve.", "@Ana y @Luis", "[privado=Ana]Truena.[/privado]"):
        mailing.post("GM", text)
    deliver()
    assert mails(ana) == []
    work(hours=13)
    work(hours=40)
    [digest] = mails(ana)
    assert all(words in digest.body for words in ("Llueve.", "@Ana y @Luis", "Truena."))
    assert mails(luis) == []
    assert told(luis)


def test_the_digest_keeps_its_hour_when_the_clocks_change():
    box = Mailbox(user=User(time_zone="Europe/Madrid"), digest_hour=8)
    assert box.next_digest(datetime(2027, 3, 27, 7, 0, tzinfo=UTC)) == datetime(2027, 3, 28, 6, 0, tzinfo=UTC)


@pytest.mark.parametrize("meanwhile", ["read", "deleted", "removed", "suspended", "another address"])
def test_nothing_goes_that_is_no_longer_news_or_theirs(mailing, meanwhile):
    luis, post = mailing.viewer("Luis"), mailing.post("GM", "@Luis, huye.")
    work()
    assert Notice.objects.get(member=luis.member).mail_due
    {
        "read": lambda: mailing.page("Luis"),
        "deleted": lambda: delete_post(mailing.viewer("GM"), mailing.scene, post),
        "removed": lambda: campaign_actions.remove(mailing.viewer("GM"), luis.member),
        "suspended": lambda: User.objects.filter(pk=luis.user.pk).update(is_active=False),
        "another address": lambda: change_email(luis.user, "otra@example.org"),
    }[meanwhile]()
    work(minutes=2)
    work(minutes=20)
    assert [
        message for message in mail.outbox if "huye" in whole(message) and message not in mails(mailing.user("Ana"))
    ] == []


def test_a_mailbox_is_with_one_worker_at_a_time(mailing, monkeypatch):
    mailing.post("GM", "@Ana")
    work()
    box, now, send = mailing.user("Ana").pk, timezone.now() + timedelta(minutes=1), outbox.send

    def send_slowly(*args):
        assert outbox.deliver(box, now) == outbox.Outcome.NOTHING_TO_SAY
        return send(*args)

    monkeypatch.setattr(outbox, "send", send_slowly)
    assert outbox.deliver(box, now) == outbox.Outcome.SENT
    assert len(mail.outbox) == 1


def test_the_awaited_get_one_reminder(mailing):
    Pace.objects.create(campaign=mailing.campaign, hours=48)
    mailing.post("GM", "[combate todos]")
    for hours in (0, 40, 41):
        deliver(hours=hours)
    subjects = [message.subject for message in mails(mailing.user("Ana"))]
    assert len(subjects) == 2
    assert subjects[0].startswith("[Ensayo] Te toca en «El puerto»")
    assert subjects[1] == "[Ensayo] En «El puerto» siguen esperándote"


def test_one_click_stops_everything_and_opening_the_link_only_asks(mailing):
    ana, client = mailing.user("Ana"), Client(enforce_csrf_checks=True)
    mailing.post("GM", "@Ana")
    deliver()
    headers = mails(ana)[0].extra_headers
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = headers["List-Unsubscribe"].strip("<>").removeprefix(SITE)
    assert client.get(path).status_code == 200
    assert client.post(path[:-3] + "/").status_code == 404
    assert (
        client.post(links.signed(links.CONFIRM, ana).removeprefix(SITE).replace("confirm", "stop")).status_code == 404
    )
    assert access.mailbox(ana).is_open
    mailing.post("GM", "@Ana, otra vez")
    work()
    assert client.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    work(minutes=20)
    assert len(mails(ana)) == 1
    mailing.client("Ana").post(reverse("notices:choices"), {"resume": ""})
    assert access.mailbox(ana).is_open


def test_an_address_gets_one_request_and_no_notice_until_its_account_confirms(table, settings):
    open_mail(settings)
    ana = table.user("Ana")
    change_email(ana, f"{ana}@example.org")
    for hours in (0, 30):
        table.post("GM", "@Ana")
        deliver(hours=hours)
    [request] = mails(ana)
    assert ana.username not in whole(request)
    assert "Si no has sido tú" in request.body
    assert "If it was not you" in request.body
    path = link(request, "confirm")
    assert table.client("Luis").post(path).status_code == 404
    assert table.client("Ana").get(path).status_code == 200
    assert not access.mailbox(ana).is_open
    table.client("Ana").post(path)
    table.post("GM", "@Ana, ahora sí")
    deliver()
    assert "ahora sí" in mails(ana)[1].body


def test_a_stranger_cannot_be_mailed_again_and_again(db, settings, client):
    open_mail(settings)
    first, second = UserFactory(), UserFactory()
    for minutes, email in enumerate(["ajena@example.org", "otra@example.org", "ajena@example.org"]):
        change_email(first, email)
        work(minutes=minutes * 10)
    assert [message.to for message in mail.outbox] == [["ajena@example.org"], ["otra@example.org"]]
    client.post(link(mail.outbox[0], "stop"))
    first.delete()
    outbox.Address.objects.update(asked_at=timezone.now() - timedelta(days=30))
    change_email(second, "ajena@example.org")
    client.force_login(second)
    client.post(reverse("notices:choices"), {"ask": ""})
    work(days=30)
    assert len(mail.outbox) == 2


def test_choices_are_saved(mailing):
    chosen = {"moves": "now", "mentions": "daily", "secrets": "never", "posts": "daily", "table": "now"}
    client, url = mailing.client("Ana"), reverse("notices:choices")
    assert client.post(url, chosen | {"digest_hour": 24}).status_code == 200
    assert client.post(url, chosen | {"digest_hour": 21}).status_code == 302
    box = access.mailbox(mailing.user("Ana"))
    assert (box.choices, box.digest_hour) == (chosen, 21)


@pytest.mark.parametrize("missing", ["EMAIL_URL", "CANDIL_URL"])
def test_a_site_that_cannot_mail_says_why_and_keeps_its_notices(mailing, settings, missing):
    setattr(settings, missing.replace("CANDIL", "SITE"), "")
    mailing.post("GM", "@Ana")
    deliver()
    assert mail.outbox == []
    assert told(mailing.user("Ana"))
    assert missing in mailing.client("Ana").get(reverse("notices:choices")).text
