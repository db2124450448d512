import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from accounts import history
from campaigns import actions as campaign_actions
from candil.leaving import delete_account
from characters.creation.answers import Review, on_sheet
from characters.creation.guide import guide_for
from characters.models import Status
from notices.models import Notice
from posts import access as post_access
from recruiting.models import Application, Message
from tests.audit import discrepancies
from tests.jobs.worker import downloaded
from tests.notices import office
from tests.recruiting.asking import accept, advertise, applicant, propose, url
from tests.table import Table

SCRIPT = {"Accept": "application/json"}


def news(user):
    return [event.summary for event in history.unseen(user)]


def test_applying_opens_a_private_thread_and_each_side_is_told(table, settings):
    office.open_mail(settings)
    advert, user, gm = advertise(table, questions="¿Quién?"), table.user("outsider"), table.client("GM")
    office.subscribe(user)
    office.subscribe(table.user("GM"))
    client = table.client("outsider")
    [question, _more] = client.get(url("apply", advert)).context["form"].fields
    assert client.post(url("apply", advert), {"text": "Hola"}).context["form"].errors.keys() == {question}
    for _click in range(2):
        client.post(url("apply", advert), {question: "Una *monja*."})
    thread = url("application", Application.objects.get())
    assert office.told(table.user("GM")) == [f"{user} pide una plaza"]
    office.deliver()
    assert len(office.mails(table.user("GM"))) == 1
    assert thread in gm.get("/").text
    assert "<h3>¿Quién?</h3><p>Una <em>monja</em>.</p>" in gm.get(thread).text
    assert office.told(table.user("GM")) == []

    reply = {"text": "**Bien** ![x](https://example.org/x.png)", "key": "a" * 10}
    assert (
        "<strong>Bien</strong>"
        in gm.post(thread, reply | {"preview": "yes"}, headers=SCRIPT).json()["parts"]["preview"]
    )
    for _click in range(2):
        assert gm.post(thread, reply, headers=SCRIPT).json()["go"].startswith(thread)
    gm.post(thread, reply | {"text": "Otra cosa."})
    assert Message.objects.count() == 3
    office.deliver()
    assert len(news(user)) == len(office.mails(user)) == 1
    assert '<img src="https:' not in client.get(thread).text
    assert news(user) == []
    assert table.client("Ana").get(thread).status_code == 404
    assert client.get(url("accept", Application.objects.get())).status_code == 404


def test_no_refusal_loses_what_was_written(table, client):
    advert = advertise(table)
    application, own = applicant(advert)
    thread, text = url("application", application), {"text": "A medio escribir"}
    table.client("GM").post(url("decline", application))
    answers = [own.post(thread, text), client.post(thread, text), client.post(url("apply", advert), text)]
    answers.append(table.client("GM").post(thread, text | {"owner": application.user.username}))
    answers.append(table.client("outsider").post(url("apply", advertise(table, seats=0)), text))
    answers.append(table.client("outsider").post(url("apply", advertise(table, published=False)), text))
    assert ["A medio escribir" in answer.text for answer in answers] == [True] * 6
    assert not Message.objects.filter(text__contains="medio").exists()


def test_an_answer_to_a_question_that_has_gone_is_kept(table):
    client = table.client("outsider")
    [question, _more] = client.get(url("apply", advertise(table, questions="¿Qién?"))).context["form"].fields
    assert "Una monja" in client.post(url("apply", advertise(table, questions="¿Quién?")), {question: "Una monja"}).text


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_accepting_seats_the_player_with_the_character_that_they_made(db, system):
    table = Table(system)
    advert = advertise(table, seats=1)
    application, client = applicant(advert)
    propose(application, client)
    client.post(url("step", application, "story"), {"name": "Marta", "description": "Ojeras.", "languages": "euskera"})
    assert not table.campaign.characters.filter(name="Marta").exists()
    assert "Enfermera de noche" in table.client("GM").get(url("application", application)).text

    accept(table, application, scenes=[table.scene.key], text="¡Bienvenida!")

    marta = table.campaign.characters.get(name="Marta")
    assert (marta.status, marta.player.user, marta.description) == (Status.ACTIVE, application.user, "Ojeras.")
    assert Review.of(guide_for(table.campaign), on_sheet(marta)).legal
    assert on_sheet(marta)["languages"] == ["euskera"]
    assert marta.key in post_access.cast(table.viewer("GM"), table.scene)
    assert news(application.user) == ["Tienes plaza en «Ensayo»"]
    assert url("story_so_far", table.campaign) in client.get(url("application", application)).text
    assert client.get(url("story_so_far", table.campaign)).context["my_scenes"] == [table.scene]
    advert.refresh_from_db()
    assert not advert.is_open
    assert not list(discrepancies())


def test_an_applicant_fills_in_a_campaigns_own_sheet_and_picks_from_its_rulebook(db):
    table = Table("custom")
    application, client = applicant(advertise(table))
    client.post(url("propose", application), {"name": "Marta"})
    step = url("step", application, "belongings")
    key, label = client.get(step).context["form"].fields["items"].choices[0]
    client.post(step, {"items": [key]})
    assert f"<dd>{label.partition('<')[0]}</dd>" in (page := table.client("GM").get(url("accept", application)).text)
    assert "&lt;small" not in page
    accept(table, application, character="proposed")
    assert table.campaign.characters.get(name="Marta", status=Status.ACTIVE).things.get().entry == key


def test_a_character_that_changed_or_whose_name_is_taken_seats_nobody_until_the_gm_chooses_again(table):
    application, client = applicant(advertise(table))
    propose(application, client, name="Matón")
    assert accept(table, application, seen="earlier").context["form"].errors
    assert accept(table, application).context["form"].errors
    assert not application.user.memberships.exists()
    accept(table, application, character="proposed-draft")
    assert application.user.memberships.get().characters.get().status == Status.DRAFT


def test_an_unfinished_character_is_not_put_in_play_unless_the_gm_chooses_that(table):
    application, client = applicant(advertise(table))
    client.post(url("propose", application), {"name": "<i>Marta"})
    for route in ("application", "accept"):
        assert "<i>Marta" not in table.client("GM").get(url(route, application)).text
    assert accept(table, application, scenes=[table.scene.key]).context["form"].errors.keys() == {"scenes"}
    accept(table, application)
    assert application.user.memberships.get().characters.get().status == Status.DRAFT


def test_the_guide_autosaves_without_taking_its_own_words_for_a_conflict(table):
    application, client = applicant(advertise(table))
    client.post(url("propose", application), {"name": "Marta"})
    step = url("step", application, "story")
    page = {"shown": client.get(step).context["form"]["shown"].value(), "page": "one", "name": "Marta"}
    for words in ("Oje", "Ojeras"):
        response = client.post(step, page | {"description": words}, headers={"HX-Request": "true"})
        assert not response.context["form"].errors
    assert client.post(step, page | {"page": "other", "description": "Alta"}).context["form"].has_conflicts
    assert table.client("GM").get(step).status_code == 404
    application.refresh_from_db()
    assert application.character["description"] == "Ojeras"


def test_someone_on_the_waiting_list_takes_over_a_character_that_lost_its_player(table):
    advert, gm = advertise(table), table.client("GM")
    (first, _client), (second, _other) = applicant(advert), applicant(advert)
    gm.post(url("waitlist", first))
    assert list(gm.get(url("manage", table.campaign)).context["waitlisted"]) == [first]
    campaign_actions.leave(table.viewer("Luis"))
    accept(table, first, character=table["Luis"].key)
    assert accept(table, second, character=table["Luis"].key).context["form"].errors
    assert table["Luis"].player.user == first.user


def test_who_may_apply_again(table):
    advert, gm = advertise(table), table.client("GM")
    application, client = applicant(advert)

    def applies(who=client):
        return who.post(url("apply", advert), {"text": "Otra vez"}).status_code == 302

    client.post(url("withdraw", application))
    assert accept(table, application).context["form"].errors
    assert applies()
    gm.post(url("decline", application), {"text": "Lo siento."})
    assert not applies()
    advertise(table, seats=0)
    advertise(table, seats=1)
    assert [applies(), applies(table.client("Ana")), applies(table.client("spectator"))] == [True, False, True]
    accept(table, Application.objects.get(user=table.user("spectator")))
    assert table.user("spectator").memberships.get().role == "player"


def test_an_application_is_in_the_data_download_and_goes_with_the_account(table):
    application, client = applicant(advertise(table), "Soy de Soria.")
    client.post(url("propose", application), {"name": "Marta"})
    with ZipFile(BytesIO(downloaded(client, reverse("transfer:own_data")).getvalue())) as bundle:
        [mine] = json.loads(bundle.read("account.json"))["applications"]
    assert (mine["messages"][0]["text"], mine["character"]["name"]) == ("Soy de Soria.", "Marta")
    delete_account(application.user)
    assert [Application.objects.count(), Message.objects.count(), Notice.objects.count()] == [0, 0, 0]


def test_whoever_is_declined_learns_nothing_more_of_a_private_campaign(db):
    table = Table("custom")
    application, client = applicant(advertise(table))
    client.post(url("propose", application), {"name": "Marta"})
    step, thread = url("step", application, "belongings"), url("application", application)
    key, label = client.get(step).context["form"].fields["items"].choices[0]
    client.post(step, {"items": [key]})
    from_the_rulebook = label.partition("<")[0]
    assert from_the_rulebook in client.get(thread).text
    table.client("GM").post(url("decline", application))
    advertise(table, published=False)
    table.campaign.members.filter(user=table.user("Ana")).update(role="gm")
    page = client.get(thread).text
    assert ("Marta" in page, from_the_rulebook in page) == (True, False)
    assert [client.get(url("profile", table.user(name).username)).status_code for name in ("GM", "Ana")] == [200, 404]


def test_someone_with_no_campaign_finds_the_games_on_their_home_page(table):
    address = advertise(table).get_absolute_url()
    assert [address in table.client(name).get("/").text for name in ("outsider", "Ana")] == [True, False]
