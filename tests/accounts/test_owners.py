"""What owners may do to an account, and what its holder learns of it."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import actions, history, owners
from accounts.models import AccountEvent, SignupLink, User
from tests.accounts.factories import PASSWORD, UserFactory
from tests.accounts.test_accounts import NEW_PASSWORD, as_user, reset_through, signs_in
from tests.notices.office import mails, open_mail, subscribe, whole, work

pytestmark = pytest.mark.django_db


@pytest.fixture
def marta():
    return UserFactory(username="Marta", is_superuser=True)


@pytest.fixture
def ana(marta, settings):
    open_mail(settings)
    ana = UserFactory(username="ana", email="ana@example.org")
    subscribe(ana)
    return ana


def do(owner, route, account, password=PASSWORD):
    return as_user(owner).post(reverse(f"accounts:{route}", args=[account.pk]), {"password": password})


def owners_are():
    return sorted(User.objects.filter(is_superuser=True).values_list("username", flat=True))


@pytest.mark.parametrize(
    ("route", "told"),
    [
        ("reset_link", "Marta ha creado un enlace que cambia la contraseña de ana"),
        ("suspend", "Marta ha suspendido la cuenta de ana"),
        ("make_owner", "Marta ha nombrado a ana para administrar el sitio"),
    ],
)
def test_it_takes_the_password_and_is_recorded_and_mailed(marta, ana, route, told):
    assert reverse(f"accounts:{route}", args=[ana.pk]) in as_user(marta).get(reverse("accounts:site")).text
    refused = do(marta, route, ana, "otra")
    assert "no es tu contraseña" in refused.text
    assert "/reset/key/" not in refused.text
    assert (signs_in("ana"), owners_are(), AccountEvent.objects.count()) == (True, ["Marta"], 0)

    do(marta, route, ana)
    work()
    work(hours=1)
    [mail] = mails(ana)
    assert told in mail.subject
    assert "/reset/key/" not in whole(mail)
    owners.set_suspended(marta, ana.pk, suspended=False)
    assert told in as_user(ana).get(reverse("accounts:history")).text
    assert told in as_user(marta).get(reverse("accounts:site_history")).text
    assert told not in as_user(UserFactory()).get(reverse("accounts:history")).text


def test_whoever_takes_the_account_can_neither_divert_the_mail_nor_clear_the_notice(marta, ana):
    link = owners.make_reset_link(marta, ana.pk)
    assert reset_through(link)
    ana.refresh_from_db()
    history.unseen(ana).update(seen=True)
    as_user(ana).post(reverse("account_email"), {"email": "marta@example.org", "password": NEW_PASSWORD})
    work()
    assert [re.search("enlace que|mediante|correo", mail.subject)[0] for mail in mails(ana)] == [
        "enlace que",
        "mediante",
        "correo",
    ]
    ana.refresh_from_db()
    assert reset_through(actions.reset_path(ana))
    assert [event.by for event in history.unseen(ana)] == [marta]


def test_a_later_owner_can_be_unmade_and_their_links_die(marta, ana):
    eva = UserFactory(username="Eva")
    do(marta, "make_owner", eva)
    eva.refresh_from_db()
    link = owners.make_reset_link(eva, ana.pk)
    actions.make_link(eva, "")
    assert reverse("accounts:unmake_owner", args=[eva.pk]) in as_user(marta).get(reverse("accounts:site")).text
    do(marta, "unmake_owner", eva, "otra")
    assert owners_are() == ["Eva", "Marta"]
    do(marta, "unmake_owner", eva)
    assert owners_are() == ["Marta"]
    assert not reset_through(link)
    assert not SignupLink.objects.exists()


def test_a_later_owner_has_no_power_over_an_earlier_one(marta):
    eva = UserFactory(username="Eva", date_joined=marta.date_joined - timedelta(days=9))
    do(marta, "make_owner", eva)
    assert {do(eva, route, marta).status_code for route in ("reset_link", "suspend", "unmake_owner")} == {404}


def test_an_owner_steps_down_only_if_another_stays(marta, ana):
    assert do(marta, "unmake_owner", marta).status_code == 404
    do(marta, "make_owner", ana)
    do(marta, "unmake_owner", marta)
    assert owners_are() == ["ana"]


def test_a_sign_up_link_expires(client, marta):
    link = actions.make_link(marta, "")
    assert link.expires_at - link.created == pytest.approx(timedelta(days=7), abs=timedelta(minutes=1))
    SignupLink.objects.update(expires_at=timezone.now())
    assert client.get(link.get_absolute_url()).status_code == 404
