"""Notices and mail are two more routes out."""

from datetime import timedelta

import pytest
from django.core import mail
from django.urls import reverse

from notices.models import Notice
from tests.leaks import plot
from tests.leaks.routes import client_of
from tests.notices import office

OUTSIDERS = ("Luis", "spectator")


def watched(system, settings, names):
    office.open_mail(settings)
    table = plot.open_table(system)
    users = {name: table.user(name) for name in names}
    for user in users.values():
        office.subscribe(user)
    return table, users


def seen_by(user):
    """The markers in their mail, and those on their page of notices."""
    mails = "\n".join(office.whole(message) for message in office.mails(user))
    page = client_of(user).get(reverse("notices:list")).text
    return plot.markers_in(mails), plot.markers_in(page)


@pytest.mark.parametrize("system", ["wod", pytest.param("hitos", marks=pytest.mark.slow)])
def test_no_notice_or_mail_gives_a_secret_away(db, settings, monkeypatch, system):
    monkeypatch.setattr("notices.storage.GRACE", timedelta(0))
    table, users = watched(system, settings, (*OUTSIDERS, "Ana"))
    found = {name: set() for name in users}
    post, hours = table.post, iter(range(1, 1000))

    def post_and_tell(*args, **kwargs):
        """Each post is told by itself, so that none hides by being collapsed with a later one."""
        published = post(*args, **kwargs)
        office.work(hours=next(hours))
        for name, user in users.items():
            in_mail, on_page = seen_by(user)
            found[name] |= {("mail", marker) for marker in in_mail} | {("page", marker) for marker in on_page}
        Notice.objects.exclude(kind="move").delete()
        mail.outbox.clear()
        return published

    table.post = post_and_tell
    plot.plant_quiet_secrets(table)
    plot.plant_secrets_in_public(table)
    # These two were public until their author thought better of it.
    once_public = {(where, marker) for where in ("mail", "page") for marker in ("zqxearlierversion", "zqxdeleted")}
    for name in OUTSIDERS:
        assert found[name] == once_public, name
    assert found["Ana"] >= {
        ("mail", "zqxpassage"),
        ("page", "zqxaddressed"),
        ("mail", "zqxlatin"),
        ("mail", "zqxnested"),
    }


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_quiet_secrets_make_no_notice_at_all(db, settings, system):
    table, users = watched(system, settings, (*OUTSIDERS, "Ana"))
    office.deliver()

    def state(name):
        notices = list(Notice.objects.filter(member__user=users[name]).order_by("pk").values())
        return notices, office.count(users[name]), len(office.mails(users[name]))

    before = {name: state(name) for name in users}
    plot.plant_quiet_secrets(table)
    table.post("GM", "@Luis, @DJ: [privado=Ana]@Luis[/privado]", to=["Ana"])
    table.post("GM", "[daño Luis, 1{}, oculta]".format(" letal" if system == "wod" else ""))
    office.deliver(hours=1)
    office.work(days=2)
    assert [name for name in users if state(name) != before[name]] == ["Ana"]


def test_what_was_in_the_outbox_does_not_follow_a_removed_player(db, settings):
    table, users = watched("wod", settings, ["Eva"])
    plot.plant_quiet_secrets(table)
    office.work()
    assert Notice.objects.filter(member__user=users["Eva"], kind="secret").exclude(mail_due=None).exists()
    plot.readers_of(table)
    assert seen_by(users["Eva"]) == (set(), set())
    office.work(days=1)
    assert mail.outbox == []
