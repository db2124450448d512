import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from accounts import history, owners
from campaigns import actions as campaign_actions
from campaigns.models import Role
from posts.actions.edit import edit_post
from posts.actions.pictures import upload_picture
from recruiting.actions import reports
from recruiting.actions.people import block
from recruiting.models import Block, Profile, Report, State
from tests.accounts.factories import UserFactory
from tests.campaigns.test_face import green_picture
from tests.leaks.routes import client_of
from tests.recruiting.asking import advertise, applicant, url


@pytest.fixture
def owner(db):
    return UserFactory(is_superuser=True)


def report(client, address):
    seen = client.get(address).context["evidence"].fingerprint
    assert client.post(address, {"reason": "Es acoso.", "seen": seen}).status_code == 302
    return Report.objects.latest("pk")


def settle(owner, found, choice):
    client_of(owner).post(url("reports"), {"report": found.key, "choice": choice})


def test_the_owner_sees_only_what_the_reporter_saw_and_can_take_it_down(
    table, owner, django_capture_on_commit_callbacks
):
    table.post("GM", "Antes del insulto.")
    picture = upload_picture(table.viewer("Ana"), table.scene, green_picture())
    post = table.post("Ana", f"Un insulto. ![]({picture.get_absolute_url()}) [privado]Un secreto.[/privado]")
    address = url("report_post", table.campaign, table.scene, post)
    assert address in table.page("Luis")
    assert table.client("outsider").get(address).status_code == 404
    found = report(table.client("Luis"), address)

    queue = client_of(owner).get(url("reports")).text
    assert "Un insulto." in queue
    assert not [hidden for hidden in ("secreto", "Antes del", table.campaign.key, "El puerto") if hidden in queue]
    assert [event.kind for event in history.unseen(owner)] == ["report_made"]
    assert client_of(owner).get(table.url("scene")).status_code == 404
    for route in (url("reports"), url("report_picture", found, 0)):
        assert [client_of(one).get(route).status_code for one in (owner, table.user("GM"))] == [200, 404]

    settle(table.user("GM"), found, "take_down")
    assert "Un insulto." in table.page("Luis")
    settle(owner, found, "take_down")
    assert "Un insulto." not in table.page("Luis")
    assert [event.kind for event in history.unseen(table.user("Ana"))] == ["taken_down"]
    with django_capture_on_commit_callbacks(execute=True):
        reports.delete_old(timezone.now() + reports.KEPT_FOR)
    assert (Report.objects.count(), default_storage.exists(found.pictures[0])) == (0, False)


def test_a_report_never_carries_what_its_reporter_was_not_shown(table):
    post, luis = table.post("Ana", "Un insulto."), table.client("Luis")
    address = url("report_post", table.campaign, table.scene, post)
    seen = luis.get(address).context["evidence"].fingerprint
    edit_post(table.viewer("Ana"), table.scene, post, "Un insulto. [privado=Luis]Algo íntimo.[/privado]")
    assert luis.post(address, {"reason": "Mal.", "seen": seen}).context["form"].errors
    assert not Report.objects.exists()


def test_an_advert_that_is_taken_down_stays_down_until_the_owner_allows_it(table, owner, client):
    advert, gm = advertise(table), table.client("GM")
    settle(owner, report(table.client("Ana"), url("report_advert", advert)), "dismiss")
    assert client.get(advert.get_absolute_url()).status_code == 200
    found = report(table.client("outsider"), url("report_advert", advert))
    for choice, status in (("take_down", 404), ("allow", 200)):
        settle(owner, found, choice)
        gm.post(url("manage", table.campaign), {"published": "yes"})
        assert client.get(advert.get_absolute_url()).status_code == status
    owners.set_suspended(owner, table.user("GM").pk, suspended=True)
    assert client.get(advert.get_absolute_url()).status_code == 404


def test_a_message_and_a_profile_can_be_reported_too(table, owner):
    application, client = applicant(advertise(table), "Un insulto.")
    client.post(url("edit_profile"), {"about": "Otro insulto."})
    gm = table.client("GM")
    assert gm.get(url("application", application)).text.count("insulto") == 2
    settle(owner, report(gm, url("report_message", application, application.messages.get())), "take_down")
    settle(owner, report(gm, url("report_profile", application.user.username)), "take_down")
    assert "insulto" not in gm.get(url("application", application)).text


@pytest.mark.parametrize("by_the_gm", [True, False])
def test_a_block_closes_the_application_and_keeps_the_two_apart(table, by_the_gm):
    advert, gm = advertise(table), table.user("GM")
    application, client = applicant(advert)
    blocker, blocked = (gm, application.user) if by_the_gm else (application.user, gm)
    Profile.objects.create(user=blocker, about="Vivo en Soria.")
    client_of(blocker).post(url("block", blocked.username))

    application.refresh_from_db()
    assert application.state == (State.DECLINED if by_the_gm else State.WITHDRAWN)
    assert "Soria" not in client_of(blocked).get(url("profile", blocker.username)).text
    assert bool(client.get(url("games")).context["adverts"]) == by_the_gm
    advertise(table, seats=0)
    advertise(table, seats=1)
    assert not client.get(advert.get_absolute_url()).context["can_apply"]
    client_of(blocker).post(url("unblock"), {"name": blocked.username})
    assert client.get(advert.get_absolute_url()).context["can_apply"]


@pytest.mark.parametrize("invited", [True, False])
def test_a_new_gms_blocks_close_the_applications_that_were_waiting(table, invited):
    advert, heir = advertise(table), UserFactory() if invited else table.user("Luis")
    blocked, blocker, other = (applicant(advert)[0] for _ in range(3))
    block(heir, blocked.user)
    block(blocker.user, heir)
    if invited:
        link = campaign_actions.invite(table.viewer("GM"), Role.GM)
        campaign_actions.join(heir, link)
    else:
        campaign_actions.change_role(table.viewer("GM"), table["Luis"].player, Role.GM)
    states = dict(advert.applications.values_list("pk", "state"))
    assert states == {blocked.pk: State.DECLINED, blocker.pk: State.WITHDRAWN, other.pk: State.WAITING}


def test_an_application_that_a_block_left_open_can_be_declined_but_not_accepted(table):
    (application, _), gm = applicant(advertise(table)), table.client("GM")
    Block.objects.create(by=table.user("GM"), blocked=application.user)
    page = gm.get(application.get_absolute_url()).text
    assert url("decline", application) in page
    assert url("accept", application) not in page
    for route, state in (("accept", State.WAITING), ("waitlist", State.WAITING), ("decline", State.DECLINED)):
        gm.post(url(route, application), {"character": "none"})
        application.refresh_from_db()
        assert application.state == state


def test_a_profile_shows_what_its_owner_chooses_to_whom_they_choose(table, client):
    ana = table.user("Ana")
    ana.time_zone = "America/Lima"
    ana.save()
    address, own = url("profile", ana.username), table.client("Ana")
    own.post(url("edit_profile"), {"about": "Juego *despacio*.", "pace": "weekly", "shows_games": "on"})
    page = table.client("Luis").get(address).text
    assert ("<em>despacio</em>" in page, "Lima" in page, "Ensayo" in page) == (True, False, False)
    assert [one.get(address).status_code for one in (table.client("outsider"), client)] == [404, 302]
    assert client.get(url("profile", "nadie")).status_code == 302

    own.post(url("edit_profile"), {"shows_time_zone": "on", "shows_games": "on", "public": "on"})
    table.campaign.public = True
    table.campaign.save()
    page = client.get(address).text
    assert ("America/Lima" in page, "Ensayo" in page) == (True, True)
