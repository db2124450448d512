import re
import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import safety
from campaigns.ledger.models import Roll
from campaigns.models import Member
from desk.prepared.timing import publish_if_due
from posts import access
from posts.models import Post
from tests.desk.preparing import days_pass, form, friday, prepare, url
from tests.notices import office
from tests.table import AnyDice


def posts_in(table, title="El faro"):
    return list(Post.objects.filter(scene__campaign=table.campaign, scene__title=title).values_list("text", flat=True))


def test_at_its_time_it_opens_its_scene_rolls_once_and_tells_the_players(table):
    prepare(table, "Amanece. [tirada 1d6]", publish_at=friday(), chapter="II", characters=[table["Matón"].key])
    days_pass(3)
    assert (table.campaign.scenes.count(), table.campaign.chapters.count(), Roll.objects.count()) == (2, 0, 0)
    days_pass()
    days_pass()
    assert (posts_in(table), Roll.objects.count()) == (["Amanece. [tirada 1d6]"], 1)
    scene = table.campaign.scenes.get(title="El faro")
    assert (scene.chapter.title, len(access.cast(table.viewer("GM"), scene))) == ("II", 3)
    office.work()
    assert any("El faro" in headline for headline in office.told(table.user("Ana")))
    assert not table.campaign.prepared_posts.exists()


def test_two_drafts_share_a_scene_that_is_not_open_and_a_double_click_publishes_once(table):
    first = prepare(table, "Uno.")
    second = prepare(table, "Dos.", where=first.planned.key)
    gm = table.client("GM")
    answers = [gm.post(url(table, "desk:publish", one.key)).url for one in (first, first, second)]
    assert (posts_in(table), answers[0]) == (["Uno.", "Dos."], answers[1])
    assert table.campaign.scenes.filter(title="El faro").count() == 1


def test_it_reopens_a_closed_scene(table):
    table.client("GM").post(table.url("close_scene"), {"closed": "yes"})
    prepare(table, where=table.scene.key, publish_at=friday())
    assert table.campaign.scenes.filter(closed=True).exists()
    days_pass()
    assert (posts_in(table, "El puerto"), table.campaign.scenes.filter(closed=True).exists()) == (["Amanece."], False)


def test_one_that_has_become_impossible_stays_a_draft_and_the_gm_is_told(table, settings):
    office.open_mail(settings)
    office.subscribe(table.user("GM"))
    prepared = prepare(
        table, "[tirada 1d6] [daño Matón, 1 letal]", publish_at=friday(), characters=[table["Matón"].key]
    )
    table.rename("Matón", "Sicario")
    days_pass()
    prepared.refresh_from_db()
    assert (prepared.publish_at, table.campaign.scenes.count(), Roll.objects.count()) == (None, 2, 0)
    office.deliver(days=5)
    assert "[daño Matón, 1 letal]" in office.whole(office.mails(table.user("GM"))[-1])
    assert (len(office.told(table.user("GM"))), office.told(table.user("Ana"))) == (1, [])


def test_a_secret_does_not_follow_its_name_to_another_character(table):
    prepare(table, "[privado=Ana]Huye.[/privado]", publish_at=friday())
    table.rename("Ana", "Anita")
    table.rename("Luis", "Ana")
    days_pass()
    assert (posts_in(table), bool(table.campaign.prepared_posts.get().failure)) == ([], True)


def test_a_doubt_that_was_shown_on_saving_does_not_hold_it_back(table):
    data = form("[idioma=latim]Ave.[/idioma]", publish="yes", publish_at=friday())
    page = table.client("GM").post(url(table, "desk:prepare"), data, follow=True)
    assert (len(page.context["trial"].doubts), posts_in(table)) == (1, [])
    days_pass()
    assert len(posts_in(table)) == 1


def test_a_worker_that_dies_half_way_leaves_it_whole_for_the_next(table, monkeypatch):
    prepared, later = prepare(table, "[tirada 1d6]", publish_at=friday()), timezone.now() + timedelta(days=5)
    with monkeypatch.context() as patched:
        patched.setattr("desk.models.PreparedPost.delete", lambda row: sys.exit())
        with pytest.raises(SystemExit):
            publish_if_due(prepared.pk, later, AnyDice())
    assert (table.campaign.scenes.count(), Roll.objects.count()) == (2, 0)
    days_pass()
    assert (len(posts_in(table)), Roll.objects.count()) == (1, 1)


def test_a_pause_holds_it_back_and_a_former_gm_publishes_nothing(table):
    prepare(table, publish_at=friday())
    safety.ask_for_pause(table.viewer("Ana"))
    days_pass()
    assert table.campaign.prepared_posts.get().publish_at
    safety.lift_pause(table.viewer("GM"))
    Member.objects.filter(pk=table.stage.gm.pk).update(role="player")
    days_pass()
    assert (posts_in(table), bool(table.campaign.prepared_posts.get().failure)) == ([], True)


def test_an_editor_left_open_past_its_time_neither_publishes_again_nor_loses_words(table):
    prepared, gm = prepare(table, publish_at=friday()), table.client("GM")
    days_pass()
    assert gm.post(prepared.get_absolute_url(), form(key=prepared.key, publish="yes")).status_code == 302
    assert "Y llueve." in gm.post(prepared.get_absolute_url(), form("Y llueve.", key=prepared.key)).text
    assert posts_in(table) == ["Amanece."]


@pytest.mark.parametrize(
    ("fields", "wrong"), [({"publish_at": "2020-01-01T10:00"}, "publish_at"), ({"title": ""}, "title")]
)
def test_a_mistake_in_the_form_keeps_the_text(table, fields, wrong):
    page = table.client("GM").post(url(table, "desk:prepare"), form("No lo pierdas.", **fields))
    assert (list(page.context["form"].errors), "No lo pierdas." in page.text) == ([wrong], True)


def test_the_composer_puts_its_text_by_for_later(table):
    data = {"text": "Para Ana.", "voice": "narrator", "to": [table["Ana"].key], "preview": "later"}
    for _click in range(2):
        table.client("GM").post(url(table, "desk:from_composer", table.scene.key), data)
    prepared = table.campaign.prepared_posts.get()
    assert (prepared.text, prepared.to, table.scene.drafts.get().text) == ("Para Ana.", [table["Ana"].key], "")


def test_putting_by_a_draft_that_another_device_has_changed_shows_both_and_publishes_nothing(table):
    gm, stale = table.client("GM"), {"voice": "narrator", "follows": "", "preview": "later"}
    gm.post(table.url("reply"), stale | {"text": "Del móvil."})
    page = gm.post(url(table, "desk:from_composer", table.scene.key), stale | {"text": "Del portátil."}, follow=True)
    assert ("Del móvil." in page.text, "Del portátil." in page.text) == (True, True)
    assert (posts_in(table, "El puerto"), table.campaign.prepared_posts.exists()) == ([], False)


def test_players_can_do_none_of_it(table):
    prepared, ana = prepare(table), table.client("Ana")
    addresses = [url(table, f"desk:{route}", prepared.key) for route in ("prepared", "publish", "delete")]
    addresses += [url(table, "desk:screen"), url(table, "desk:note", table.scene.key)]
    assert {ana.post(address, form()).status_code for address in addresses} == {404}


@pytest.mark.parametrize("opened", [True, False])
def test_the_builder_writes_any_verb_for_later_and_rolls_nothing(table, opened):
    place, gm = [table.scene.key] * opened, table.client("GM")
    address, dialog = url(table, "desk:builder", *place), {"HX-Request": "true"}
    verbs = set(re.findall(r"verb=(\w+)", gm.get(address, {"verb": "all"}, headers=dialog).text))
    assert {"attack", "request", "fight"} <= verbs
    for verb in verbs:
        page = gm.get(address, {"verb": verb}, headers=dialog)
        assert (page.status_code, 'value="roll"' in page.text) == (200, False), verb
    sent = {"verb": "attack", "as": table["Matón"].key, "subject": table["Ana"].key, "do": "insert"}
    assert gm.post(address, sent, headers=dialog).json()["text"].startswith("[ataque Ana")
    assert "Matón" in gm.get(url(table, "desk:suggest", *place), {"key": "[", "typed": "daño Ma"}).text
    assert table.client("Ana").get(address, headers=dialog).status_code == 404
    assert not Roll.objects.exists()
