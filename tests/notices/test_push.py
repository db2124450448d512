from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.http import http_date

from accounts import history
from notices.models import Topic
from notices.push.forms import TOPICS
from notices.push.models import Device, Preferences, Push
from posts.actions.edit import delete_post
from tests.accounts.factories import PASSWORD
from tests.jobs.worker import run_jobs
from tests.notices import office
from tests.notices.services import HANG, Phone, send, send_at
from tests.recruiting.asking import advertise, applicant, url

DEVICES, SUBSCRIPTION = reverse("push:devices"), reverse("push:subscription")
MOVE, NEW = "Te toca en «El puerto»", "Novedades en «El puerto», de Narrador"


@pytest.fixture
def phone(table, service):
    return Phone(service).subscribe(table.client("Ana"))


def choose(phone, without=(), quiet=("", "")):
    topics = [topic for topic, _label in TOPICS if topic not in without]
    return phone.client.post(DEVICES, {"topics": topics, "quiet_from": quiet[0], "quiet_to": quiet[1]})


def test_a_move_is_pushed_once_signed_and_sealed_with_no_word_of_the_post(table, phone, settings):
    settings.PRINTED_URL = "https://candil.example.org:8443"
    table.post("GM", "El mayordomo dispara. [pedir Ana, Astucia]")
    send(seconds=5)
    assert phone.take() == []
    send()
    [push] = phone.take()
    assert (push["title"], push["body"], push["path"]) == ("Ensayo", f"{MOVE}\n{NEW}", table.url("first_unread"))
    assert (push["headers"]["Urgency"], push["claims"]["sub"]) == ("high", "https://candil.example.org")
    assert 3600 < push["claims"]["exp"] - timezone.now().timestamp() < 24 * 3600
    send(hours=1)
    assert (phone.take(), Push.objects.count()) == ([], 0)


def test_a_push_replaces_the_scenes_earlier_one_and_keeps_the_move_in_sight(table, phone):
    table.post("GM", "[pedir Ana, Astucia]")
    send()
    table.post("GM", "Llueve.")
    table.post("GM", "Truena.", scene=table.stage.scene("El faro", ["Ana"]))
    send(minutes=2)
    first, second, other = phone.take()
    assert (first["tag"], first["headers"]["Topic"]) == (second["tag"], second["headers"]["Topic"])
    assert (other["tag"] != first["tag"], other["headers"]["Topic"] != first["headers"]["Topic"]) == (True, True)
    assert (second["body"], first["urgent"], second["urgent"]) == (f"{MOVE}\n{NEW}", True, False)


@pytest.mark.parametrize("cause", ["read", "deleted", "suspended"])
def test_nothing_is_pushed_once_it_is_no_news(table, phone, cause):
    post = table.post("GM", "@Ana, llueve.")
    office.work()
    if cause == "read":
        table.page("Ana")
    elif cause == "deleted":
        delete_post(table.viewer("GM"), table.scene, post)
    else:
        type(table.user("Ana")).objects.update(is_active=False)
    send()
    assert (phone.take(), Push.objects.count()) == ([], 0)


def test_each_topic_can_be_switched_off(table, phone):
    choose(phone, without=[Topic.POSTS, "account"])
    table.post("GM", "Llueve.")
    history.record(table.user("Ana"), history.Kind.MADE_OWNER, by=table.user("GM"))
    send()
    assert phone.take() == []
    table.post("GM", "[privado=Ana]Te siguen.[/privado]")
    send(minutes=2)
    assert phone.bodies() == ["Un secreto para ti en «El puerto»"]
    choose(phone)
    history.record(table.user("Ana"), history.Kind.UNMADE_OWNER, by=table.user("GM"))
    send(minutes=3)
    assert phone.bodies() == [table.user("Ana").events.latest("pk").summary]


def test_the_end_of_a_job_is_pushed_unless_it_was_watched_or_is_switched_off(table, phone):
    def download(watching=False):
        page = phone.client.get(reverse("transfer:own_data")).url
        run_jobs()
        if watching:
            phone.client.get(page)
        send()
        return [(push["body"].partition(":")[0], push["path"] == page) for push in phone.take()]

    assert (download(), download(watching=True)) == ([("Ya está", True)], [])
    choose(phone, without=["jobs"])
    assert download() == []


def test_both_sides_of_an_application_get_pushes(table, service):
    gm = Phone(service).subscribe(table.client("GM"))
    application, client = applicant(advertise(table), "Soy de Soria.")
    phone = Phone(service).subscribe(client)
    send()
    assert gm.bodies() == [f"{application.user} pide una plaza"]
    for route in ("application", "waitlist"):
        gm.client.post(url(route, application), {"text": "Me gusta Soria."})
        send()
    written, answered = phone.take()
    assert (written["tag"], answered["path"]) == (answered["tag"], url("application", application))
    assert ("lista de espera" in answered["body"], "Soria" in written["body"] + answered["body"]) == (True, False)


def test_a_push_whose_topic_is_refused_goes_without_one(table, phone, service):
    service.answers = [(400, {}, {"reason": "BadWebPushTopic"})]
    table.post("GM", "Llueve.")
    send()
    assert (["Topic" in push["headers"] for push in phone.take()], Device.objects.get().problem) == ([True, False], "")


def test_the_longest_names_fit_in_a_push(table, phone):
    table.campaign.name, table.scene.title = "🐙" * 120, "🐙\x01" * 75
    table.campaign.save()
    table.scene.save()
    table.rename("Matón", "🐙" * 60)
    for text in ("@Ana", "[privado=Ana]No.[/privado]", "Llueve."):
        table.post("Matón", text)
    table.post("GM", "[pedir Ana, Astucia]")
    send()
    [push] = phone.take()
    assert len(push["body"].splitlines()) == 3


@pytest.mark.parametrize(
    ("hours", "now", "ends"),
    [
        ((23, 8), "2027-03-27T22:59", None),
        ((23, 8), "2027-03-27T23:00", "2027-03-28T06:00Z"),
        ((23, 8), "2027-01-10T07:59", "2027-01-10T07:00Z"),
        ((23, 8), "2027-01-10T08:00", None),
        ((0, 6), "2027-01-10T00:00", "2027-01-10T05:00Z"),
        ((22, 0), "2027-01-10T23:30", "2027-01-10T23:00Z"),
        ((None, None), "2027-01-10T03:00", None),
    ],
)
def test_quiet_hours_follow_the_users_clock(django_user_model, hours, now, ends):
    chosen = Preferences(user=django_user_model(time_zone="Europe/Madrid"), quiet_from=hours[0], quiet_to=hours[1])
    found = chosen.quiet_ends(datetime.fromisoformat(now).replace(tzinfo=ZoneInfo("Europe/Madrid")).astimezone(UTC))
    assert found == (ends and datetime.fromisoformat(ends))


def test_what_comes_in_quiet_hours_goes_as_one_when_they_end_or_are_lifted(table, phone):
    hour = timezone.now().hour
    assert "dos horas distintas" in choose(phone, quiet=(hour, "")).text
    choose(phone, quiet=(hour, (hour + 4) % 24))
    for _ in range(2):
        table.post("GM", "Llueve.")
        send(hours=1)
    assert phone.take() == []
    send(hours=4)
    assert phone.bodies() == [NEW]
    table.post("GM", "@Ana")
    send()
    choose(phone)
    send()
    assert len(phone.take()) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_dropped_and_the_other_device_still_told(table, phone, service, status):
    other = Phone(service).subscribe(table.client("Ana"))
    service.answers = [(status, {}, "")]
    table.post("GM", "Llueve.")
    send()
    assert (other.bodies(), Device.objects.get().endpoint) == ([NEW], other.fields["endpoint"])


@pytest.mark.parametrize(("status", "as_a_date"), [(429, False), (429, True), (503, False)])
def test_retry_after_is_kept_even_for_a_test(table, phone, service, status, as_a_date):
    table.post("GM", "Llueve.")
    later = timezone.now() + timedelta(hours=2)
    service.answers = [(status, {"Retry-After": http_date(later.timestamp()) if as_a_date else "7160"}, "")]
    send()
    assert len(phone.take()) == 1
    phone.client.post(DEVICES, {"test": Device.objects.get().key})
    send_at(later - timedelta(seconds=20))
    assert phone.take() == []
    send_at(later + timedelta(seconds=20))
    assert phone.bodies() == ["Los avisos llegan a este dispositivo.", NEW]


@pytest.mark.parametrize(
    "answer", [(500, {}, ""), *((429, {"Retry-After": no}, "") for no in ("nan", "32 Jan 2099 00:00 GMT")), HANG]
)
def test_a_failure_is_tried_again_and_its_address_never_logged(table, phone, service, monkeypatch, caplog, answer):
    table.post("GM", "Llueve.")
    service.answers = [answer]
    with monkeypatch.context() as patch:
        patch.setattr("notices.outbox.sending.TIMEOUT_SECONDS", 0.5 if answer == HANG else 10)
        send()
    assert Device.objects.get().get_problem_display() in phone.client.get(DEVICES).text
    service.take()
    send(seconds=80)
    assert phone.take() == []
    send(seconds=120)
    assert (phone.bodies(), Device.objects.get().problem) == ([NEW], "")
    assert (service.host in caplog.text, phone.path[6:] in caplog.text) == (True, False)


def test_a_refused_push_is_not_sent_again_and_the_device_stays(table, phone, service):
    service.answers = [(400, {}, "")]
    table.post("GM", "Llueve.")
    send()
    send(hours=2)
    assert (len(phone.take()), Device.objects.get().problem) == (1, "rejected")


def test_devices_are_listed_by_name_and_only_their_user_removes_them(table, service):
    agent = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/131.0 Mobile Safari/537.36"
    phone = Phone(service).subscribe(table.client("Ana"), **{"User-Agent": agent})
    page, key = phone.client.get(DEVICES).text, Device.objects.get().key
    assert ("Chrome, Android" in page, [value for value in phone.fields.values() if value in page]) == (True, [])
    for name, left in (("Luis", 1), ("Ana", 0)):
        table.client(name).post(DEVICES, {"remove": key})
        assert Device.objects.count() == left
    assert phone.client.post(SUBSCRIPTION, phone.fields | {"renewal": "true"}).json() == {"on": False}


def test_a_browser_is_one_device_of_one_user(table, phone, service):
    renewed = Phone(service).subscribe(phone.client)
    assert Device.objects.get().endpoint == renewed.fields["endpoint"]
    table.post("GM", "[privado=Ana]Te siguen.[/privado]")
    office.work()
    renewed.subscribe(table.client("Luis"))
    send()
    assert (Device.objects.get().user, renewed.take()) == (table.user("Luis"), [])


@pytest.mark.parametrize("wrong", [{"p256dh": "B" * 87}, {"p256dh": ""}, {"auth": "AAAA"}, {"auth": "ñ"}])
def test_keys_that_could_not_be_used_are_refused(table, service, wrong):
    response = table.client("Ana").post(SUBSCRIPTION, Phone(service).fields | wrong)
    assert (response.status_code, "claves" in response.json()["error"], Device.objects.count()) == (400, True, 0)


def test_signing_out_forgets_this_device_and_a_new_password_the_others(table, service):
    ana = table.user("Ana")
    ana.set_password(PASSWORD)
    ana.save()
    leaving, _lost, changing = (Phone(service).subscribe(table.client("Ana")) for _ in range(3))
    assert "Clear-Site-Data" not in leaving.client.get("/")
    assert leaving.client.post(reverse("account_logout"))["Clear-Site-Data"] == '"cache", "storage"'
    assert Device.objects.count() == 2
    new = "otra frase más larga"
    changing.client.post(
        reverse("account_change_password"), {"oldpassword": PASSWORD, "password1": new, "password2": new}
    )
    assert Device.objects.get().endpoint == changing.fields["endpoint"]
