import re
from unittest import mock

import pytest
from django.test import Client
from django.urls import reverse

from accounts import actions
from accounts.models import SignupLink, User
from notices.actions import confirm
from tests.accounts.factories import PASSWORD, UserFactory
from tests.notices.office import open_mail, work

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "otra luz en el pasillo"


@pytest.fixture
def owner():
    return UserFactory(is_superuser=True)


@pytest.fixture
def ana():
    return UserFactory(username="Ána", email="ana@example.org")


def as_user(user):
    client = Client()
    client.force_login(user)
    return client


def sign_up(client, name, **fields):
    client.post(reverse("account_signup"), {"username": name, "password1": PASSWORD, "password2": PASSWORD, **fields})
    return User.objects.filter(username=name).first()


def signs_in(login, password=PASSWORD):
    client = Client()
    client.post(reverse("account_login"), {"login": login, "password": password})
    return "_auth_user_id" in client.session


def reset_through(link):
    client = Client()
    response = client.get(link)
    if response.status_code == 302:
        client.post(response.url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}, follow=True)
    return response.status_code == 302


def test_sign_up_is_closed_until_the_owner_opens_it(owner):
    assert sign_up(Client(), "Bea") is None
    as_user(owner).post(reverse("accounts:open_signup"), {"open": "yes"})
    assert sign_up(Client(), "Bea", time_zone="Mars/Olympus").time_zone == ""


def test_the_owner_link_works_once_even_if_two_opened_it():
    link = actions.owner_link().get_absolute_url()
    first, second = Client(), Client()
    first.get(link), second.get(link)
    assert sign_up(first, "Marta").is_superuser
    assert sign_up(second, "Bea") is None
    assert Client().get(link).status_code == 404
    assert actions.owner_link() is None


def test_a_sign_up_link_makes_one_plain_account(client, owner):
    as_user(owner).post(reverse("accounts:site"), {"note": "Bea"})
    client.get(SignupLink.objects.get().get_absolute_url())
    bea = sign_up(client, "Bea")
    assert (bea.is_superuser, bea.is_staff, SignupLink.objects.count()) == (False, False, 0)


def test_a_revoked_link_makes_none(client, owner):
    link = actions.make_link(owner, "")
    client.get(link.get_absolute_url())
    as_user(owner).post(reverse("accounts:revoke_link", args=[link.pk]))
    assert sign_up(client, "Bea") is None


@pytest.mark.parametrize(("name", "email"), [("ANA", ""), ("a@b.es", ""), ("x" * 41, ""), ("Bea", "Ana@example.org")])
def test_a_refused_sign_up_keeps_its_link(client, owner, ana, name, email):
    client.get(actions.make_link(owner, "").get_absolute_url())
    assert sign_up(client, name, email=email) is None
    assert sign_up(client, "Carla")


@pytest.mark.parametrize("login", ["Ána", " ana ", "ÁNA", "Ana@Example.org"])
def test_signing_in_as_people_type(ana, login):
    assert not signs_in(login, "wrong")
    assert signs_in(login)


def test_every_spelling_shares_the_limit_on_failures(ana):
    for login in ("ana", "ána", "àna", "äna", "âna"):
        signs_in(login, "wrong")
    assert not signs_in("aná")


def test_every_address_of_the_site_shares_the_limit_on_failures(ana):
    for port in range(8000, 8005):
        Client(HTTP_HOST=f"localhost:{port}").post(reverse("account_login"), {"login": "ana", "password": "wrong"})
    assert not signs_in("ana")


def test_the_name_the_email_and_every_form_share_the_limit_on_failures(ana):
    client = as_user(ana)
    signs_in("ana", "wrong")
    signs_in("Ana@example.org", "wrong")
    client.post(reverse("account_change_password"), {"oldpassword": "wrong"})
    client.post(reverse("delete_account"), {"password": "wrong"})
    assert signs_in("ana")
    client.post(reverse("account_email"), {"password": "wrong"})
    assert (signs_in("ana"), signs_in("ana@example.org")) == (False, False)
    assert "Demasiados intentos" in client.post(reverse("delete_account"), {"password": PASSWORD}).text
    assert signs_in(UserFactory().username)


def test_with_no_mail_the_owner_makes_the_reset_link(client, owner, ana):
    assert 'name="email"' not in client.get(reverse("account_reset_password")).text
    link = as_user(owner).post(reverse("accounts:reset_link", args=[ana.pk]), {"password": PASSWORD}).context["url"]
    assert reset_through(link)
    assert signs_in("ana", NEW_PASSWORD)
    assert not reset_through(link)


def test_reset_by_mail(client, settings, mailoutbox, ana):
    open_mail(settings)
    confirm(ana, "es")
    for email in ("nobody@example.org", ana.email):
        client.post(reverse("account_reset_password"), {"email": email}, follow=True)
    assert mailoutbox == []
    work()
    work(minutes=20)
    [mail] = mailoutbox
    assert reset_through(re.search(r"http\S+", mail.body)[0])
    assert signs_in("ana", NEW_PASSWORD)


def password_links(mails):
    return [mail for mail in mails if "/password/reset/" in mail.body]


def test_a_reset_waits_for_the_mail_server(client, settings, mailoutbox, ana):
    open_mail(settings)
    confirm(ana, "es")
    client.post(reverse("account_reset_password"), {"email": ana.email})
    with mock.patch("django.core.mail.backends.locmem.EmailBackend.open", side_effect=TimeoutError):
        work()
    assert mailoutbox == []
    work(minutes=2)
    assert len(password_links(mailoutbox)) == 1


def test_a_reset_that_waits_is_dropped_with_its_address(client, settings, mailoutbox, ana):
    open_mail(settings)
    confirm(ana, "es")
    client.post(reverse("account_reset_password"), {"email": ana.email})
    actions.change_email(ana, "anna@example.org")
    work()
    assert password_links(mailoutbox) == []


def test_no_reset_goes_to_an_address_that_was_not_confirmed(client, settings, mailoutbox, ana):
    open_mail(settings)
    pages = [client.post(reverse("account_reset_password"), {"email": ana.email}, follow=True)]
    confirm(ana, "es")
    actions.change_email(ana, "anna@example.org")
    for email in ("anna@example.org", "ana@example.org"):
        pages.append(client.post(reverse("account_reset_password"), {"email": email}, follow=True))
    work()
    assert password_links(mailoutbox) == []
    assert all("Si nunca la confirmaste" in page.text for page in pages)
    assert "Confírmalo" in as_user(ana).get(reverse("accounts:preferences")).text


def test_changing_the_password(ana):
    data = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    as_user(ana).post(reverse("account_change_password"), data, follow=True)
    assert signs_in("ana", NEW_PASSWORD)


def test_changing_the_email_takes_the_password_and_forgets_the_old_one(ana):
    actions.change_email(ana, ana.email)
    as_user(ana).post(reverse("account_email"), {"email": "new@example.org", "password": "wrong"})
    assert not signs_in("new@example.org")
    as_user(ana).post(reverse("account_email"), {"email": "New@example.org", "password": PASSWORD})
    assert signs_in("new@example.org")
    assert not signs_in("ana@example.org")


def test_only_the_owner_manages_accounts(owner, ana):
    client = as_user(ana)
    urls = [reverse(f"accounts:{name}") for name in ("site", "open_signup")]
    urls += [reverse(f"accounts:{name}", args=[owner.pk]) for name in ("reset_link", "suspend", "revoke_link")]
    assert {client.post(url).status_code for url in urls} == {404}


def test_the_owner_suspends_others_but_not_themselves(owner, ana):
    for user in (owner, ana):
        as_user(owner).post(reverse("accounts:suspend", args=[user.pk]), {"password": PASSWORD})
    assert (signs_in(owner.username), signs_in("ana")) == (True, False)


@pytest.mark.parametrize(
    ("chosen", "browser", "expected"), [("", "", "es"), ("", "de", "es"), ("", "en-GB", "en"), ("es", "en", "es")]
)
def test_language_is_the_users_then_the_browsers_then_spanish(chosen, browser, expected):
    response = as_user(UserFactory(language=chosen)).get("/", headers={"Accept-Language": browser})
    assert f'<html lang="{expected}"' in response.text


def test_the_language_switch_is_remembered_until_preferences_undo_it(ana):
    client = as_user(ana)
    client.post(reverse("set_language"), {"language": "en"})
    assert as_user(ana).get("/")["Content-Language"] == "en"
    client.post(reverse("accounts:preferences"), {"language": "", "time_zone": "Asia/Tokyo"})
    assert client.get("/")["Content-Language"] == "es"


def test_dates_are_shown_in_the_users_zone():
    owner = UserFactory(is_superuser=True, time_zone="Asia/Tokyo", date_joined="2030-12-31T20:00Z")
    assert "2031" in as_user(owner).get(reverse("accounts:site")).text


def test_a_stale_form_hands_the_writing_back_but_no_password():
    response = Client(enforce_csrf_checks=True).post(reverse("account_login"), {"text": "<Hola>", "password": "z" * 99})
    assert response.status_code == 403
    assert "&lt;Hola&gt;" in response.text
    assert "z" * 99 not in response.text
