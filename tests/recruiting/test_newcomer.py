"""From an application to a first post: each screen says what comes next."""

from bs4 import BeautifulSoup
from django.urls import reverse

from posts.wording import as_text
from tests.recruiting.asking import accept, advertise, applicant, url
from tests.table import Table


def your_move(client):
    return as_text(str(BeautifulSoup(client.get("/").text, "html.parser").select_one("[aria-labelledby=your-move]")))


def test_an_application_is_the_gms_move(table):
    application, _client = applicant(advertise(table))
    said = your_move(table.client("GM"))
    assert (f"{application.user} pide una plaza" in said, "Nadie te está esperando" in said) == (True, False)


def test_a_proposal_is_summed_up_in_plain_words(db):
    table = Table("wod", {}, packs=["vampire"])
    application, client = applicant(advertise(table))
    client.post(url("propose", application), {"name": "Marta"})
    fields = client.get(url("step", application, "concept")).context["form"].fields
    client.post(
        url("step", application, "concept"), {one: fields[one].choices[1][0] for one in ("virtue", "vice", "being")}
    )
    [(_step, rows), *_others] = table.client("GM").get(url("application", application)).context["choices"]
    assert rows == [("Virtud", "Caridad"), ("Vicio", "Avaricia"), ("Tipo de ser", "Vampiro")]


def test_someone_seated_with_an_unfinished_character_is_led_back_to_it(table):
    application, client = applicant(advertise(table))
    client.post(url("propose", application), {"name": "Marta"})
    accept(table, application)
    left_open = client.post(url("step", application, "story"), {"name": "Marta"})
    assert f'<a href="{application.get_absolute_url()}">' in left_open.text
    campaign = client.get(reverse("posts:scenes", args=[table.campaign.key])).text
    assert "Termina de crear a Marta" in your_move(client)
    assert ("Termina de crear a Marta" in campaign, url("story_so_far", table.campaign) in campaign) == (True, True)


def test_a_spare_draft_is_nobodys_move(table):
    client = table.client("Ana")
    assert client.post(reverse("characters:create", args=[table.campaign.key]), {"name": "Otra"}).status_code == 302
    assert "Otra" not in your_move(client)
