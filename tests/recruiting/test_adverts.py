from datetime import timedelta
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from PIL import Image

from accounts.models import Site, User
from campaigns import actions as campaign_actions
from campaigns.access import Viewer
from campaigns.deleting import delete_campaign
from candil.demo import adverts as demo
from recruiting import limits, sample
from recruiting.models import Advert, today
from rules.dice import ScriptedDice
from rules.systems import SYSTEMS
from tests.accounts.factories import PASSWORD, UserFactory
from tests.campaigns.test_face import green_picture
from tests.recruiting.asking import advertise, url
from tests.table import Table
from transfer.archive.exporting import export_campaign
from transfer.archive.importing import import_campaign

FORM = {"text": "Una **noche** larga.", "seats": 3, "pace": "daily", "accent": "sea", "language": "en", "listed": "on"}


def test_the_gm_writes_an_advert_whose_link_unfurls(table, client):
    gm, edit = table.client("GM"), url("edit_advert", table.campaign)
    text = "Una **noche** larga.\r\n\r\n[spoiler]Fue el farero.[/spoiler]"
    form = FORM | {"text": text, "questions": " ¿<b>Quién</b>?\r\n\r\n¿Cuándo?", "content_notes": "Arañas"}
    assert table.client("Ana").post(edit, form).status_code == 404
    gm.post(edit, form | {"cover": green_picture()})
    advert = Advert.objects.get()
    assert client.get(advert.get_absolute_url()).status_code == 404

    gm.post(url("manage", table.campaign), {"published": "yes"})
    page = client.get(advert.get_absolute_url()).text
    for shown in (
        "<strong>noche</strong>",
        "Arañas",
        "<li>¿&lt;b&gt;Quién&lt;/b&gt;?</li><li>¿Cuándo?</li>",
        "English",
    ):
        assert shown in page
    assert table.campaign.key not in page
    meta = {tag["property"]: tag["content"] for tag in BeautifulSoup(page, "html.parser").select("meta[property]")}
    assert meta["og:description"].endswith("3 plazas libres · Un mensaje al día. Una noche larga.…")
    picture = Image.open(BytesIO(client.get(meta["og:image"]).content))
    assert (picture.format, picture.size, picture.getpixel((9, 9))[0] < 20) == ("JPEG", (1200, 630), True)
    assert client.get(advert.cover_url).status_code == 200
    assert "<b>Quién" not in table.client("outsider").get(url("apply", advert)).text


@pytest.mark.parametrize(
    "wrong",
    [{"text": "[privado]Él.[/privado]"}, {"closes_on": "2001-01-01"}, {"questions": "\n".join("abcdefghijk")}],
    ids=lambda wrong: next(iter(wrong)),
)
def test_a_mistake_is_named_and_nothing_is_saved(table, wrong):
    response = table.client("GM").post(url("edit_advert", table.campaign), FORM | wrong)
    assert (list(response.context["form"].errors), Advert.objects.count()) == (list(wrong), 0)


def test_the_front_door_lists_only_what_is_open_and_filters_it(table, client):
    other = Table("hitos", {})
    first, second = advertise(table, pace="daily"), advertise(other, seats=4, closes_on=today())
    other.campaign.language, other.campaign.public = "en", True
    other.campaign.save()

    def listed(**query):
        context = client.get("/", query).context
        return list(context["adverts"]), list(context["public"])

    assert listed() == listed(system="gone", seats="x") == ([second, first], [other.campaign])
    assert listed(system="wod") == listed(language="es") == ([first], [])
    assert (listed(pace="daily")[0], listed(seats="3")[0]) == ([first], [second])
    assert {key for key, _name in client.get("/").context["filters"].fields["system"].choices} >= {"", *SYSTEMS}
    for closing in ({"seats": 0}, {"closes_on": today() - timedelta(1)}, {"listed": False}, {"published": False}):
        advertise(table, **{"closes_on": None, "listed": True} | closing)
        assert listed()[0] == [second]
    delete_campaign(other.viewer("GM"))
    assert listed() == ([], [])
    assert client.get(second.get_absolute_url()).status_code == 404


def test_only_what_the_site_allows_is_offered(table, client, monkeypatch):
    advert, signup = advertise(table), reverse("account_signup")
    account = {"username": "Nadia", "password1": PASSWORD, "password2": PASSWORD}
    assert signup not in client.get("/").text + client.get(reverse("account_login")).text
    assert client.get(url("apply", advert)).url.startswith(reverse("account_login"))
    assert table.client("GM").post(url("allow_signup"), {"allowed": "yes"}).status_code == 404

    User.objects.filter(pk=table.user("GM").pk).update(is_superuser=True)
    table.client("GM").post(url("allow_signup"), {"allowed": "yes"})
    client.post(signup, account)
    assert client.get(url("apply", advert)).url.startswith(signup)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "ACCOUNTS_A_DAY", User.objects.count())
        client.post(signup, account)
    assert not User.objects.filter(username="Nadia").exists()
    assert client.post(signup, account | {"next": url("apply", advert)}).url == url("apply", advert)

    Site.objects.update(open_signup=True)
    assert signup in table.client("anonymous").get("/").text


@pytest.mark.parametrize("language", ["es", "en"])
def test_a_visitor_rolls_from_a_sheet_and_nothing_is_stored(db, client, language, django_assert_num_queries):
    headers = {"HX-Request": "true", "Accept-Language": language}
    assert 'class="roll roll-success"' in client.get("/", headers={"Accept-Language": language}).text
    with django_assert_num_queries(0):
        for example in sample.EXAMPLES:
            assert 'class="roll' in client.post(url("try"), {"example": example}, headers=headers).text
    mistake = client.post(url("try"), {"text": "<i>Miro [tirada Sijilo]"}, headers=headers).text
    assert ("tried-refusal" in mistake, "&lt;i&gt;Miro [tirada Sijilo]" in mistake) == (True, True)


def test_the_sample_uses_the_real_rules():
    assert "Destreza 3 + Sigilo 2 = 5 dados" in sample.post_html("[tirada Destreza + Sigilo]", ScriptedDice([2] * 5))


@pytest.mark.slow
def test_no_verb_breaks_the_sample(client, db):
    for verb in sample.SYSTEM.verbs:
        for rest in ("", " Vigilante", " Inés", " Fuerza + Pelea", " 1d6, oculta", " 1d6, ciega"):
            text = f"[{verb.words.of('es')}{rest}]"
            assert client.post(url("try"), {"text": text}, headers={"HX-Request": "true"}).status_code == 200


def test_an_advert_moves_with_its_archive_and_arrives_unpublished(table):
    advert = advertise(table, questions="¿Quién?")
    export_campaign(table.viewer("GM"), archive := BytesIO())
    copy = import_campaign(table.user("outsider"), archive).campaign.advert
    assert (copy.text, copy.questions, copy.published, copy.key == advert.key) == (advert.text, "¿Quién?", False, False)


@pytest.mark.slow
def test_the_demo_has_an_advert_with_an_application(db, client):
    gm = UserFactory()
    campaign = campaign_actions.start_campaign(gm, name="La sombra", system="wod")
    demo.publish(Viewer.of(campaign.members.get()), "wod")
    [advert] = client.get("/").context["adverts"]
    assert (advert.applications.count(), bool(advert.cover_url)) == (1, True)


def test_a_starter_game_is_listed_and_found_by_its_own_name(db, client):
    starters = {"percentile": "Porcentual", "free-form": "Libre", "fate": "Fate"}
    adverts = {key: advertise(Table("custom", {}, packs=[key])) for key in starters}
    for key, name in starters.items():
        page = client.get("/", {"system": key})
        assert list(page.context["adverts"]) == [adverts[key]]
        assert f'<p class="eyebrow">{name}' in page.text
    assert '<p class="eyebrow">Percentile' in client.get("/", headers={"Accept-Language": "en"}).text
    assert len(client.get("/", {"system": "custom"}).context["adverts"]) == 3
