import re

import pytest
from django.urls import reverse

from campaigns import actions as campaign_actions
from campaigns.actions import TableError
from campaigns.ledger.models import Event
from characters.actions import manage
from characters.actions.copy import copy_character
from characters.hitos import actions as cults
from posts.actions.offers import take_offer
from posts.actions.reveal import reveal
from posts.actions.scenes import Casting, change_scene, set_closed
from posts.actions.void import void_event
from posts.models import Fight
from posts.reading import paging
from tests.characters.admin.pages import open_sheet
from tests.table import AnyDice, Table

pytestmark = pytest.mark.django_db


def url(table, event):
    return reverse("posts:void", args=[table.campaign.key, event.key])


def last_edit(table):
    return table.campaign.events.filter(kind=Event.Kind.EDIT).latest("pk")


def test_the_card_stays_struck_through_and_the_state_goes_back(table):
    post = table.post("GM", "[daño Ana, 7 letal]")
    event = table.events.get()
    assert url(table, event) in table.page("GM")
    assert url(table, event) not in table.page("Ana")
    for _double_click in range(2):
        assert table.client("GM").post(url(table, event), {"reason": "Era <b>Luis</b>"}).status_code == 302
    assert (table["Ana"].wod_sheet.health, table["Ana"].wod_sheet.state) == ("", "ok")
    page = table.page("Luis")
    assert (page.count("roll-void"), page.count("Era &lt;b&gt;Luis")) == (1, 2)
    assert "Era &lt;b&gt;Luis" in table.client("Luis").get(table.url("news"), {"after": post.key}).text


def test_it_needs_a_reason_and_a_gm(table):
    table.post("GM", "[daño Ana, 1 letal]")
    address = url(table, table.events.get())
    assert table.client("GM").post(address, {"reason": " "}).context["form"].errors.keys() == {"reason"}
    for client in (table.client("Ana"), table.client("outsider"), Table().client("GM")):
        assert client.post(address, {"reason": "No"}).status_code == 404
    assert table["Ana"].wod_sheet.health == "X"


def test_later_events_are_listed_and_the_list_is_checked_again(table):
    table.post("GM", "[daño Ana, 1 letal] [daño Luis, 1 letal] [daño Ana, 2 letal]")
    first, _, third = table.events
    gm, address = table.client("GM"), url(table, first)
    assert gm.get(address).context["later_keys"] == [third.key]
    table.post("GM", "[curar Ana, 1 letal]")
    again = gm.post(address, {"reason": "No", "later": third.key})
    assert (len(again.context["later"]), table["Ana"].wod_sheet.health) == (2, "XX")
    gm.post(address, {"reason": "No", "later": " ".join(again.context["later_keys"])})
    assert (table["Ana"].wod_sheet.health, table["Luis"].wod_sheet.health) == ("", "X")
    assert [event.undone for event in table.events] == [True, False, True, True]


def test_a_card_voided_alone_changes_no_sheet_and_can_be_undone_later(table):
    table.post("GM", "[daño Ana, 1 letal] [daño Ana, 2 letal]")
    first, second = table.events
    table.client("GM").post(url(table, first), {"reason": "No", "alone": ""})
    assert table["Ana"].wod_sheet.health == "XXX"
    assert table.page("Ana").count("roll-void") == 1
    void_event(table.viewer("GM"), first, "Del todo", with_later=[second.key])
    assert table["Ana"].wod_sheet.health == ""


def test_a_fight_comes_back_but_not_into_a_closed_scene(table):
    table.post("GM", "[combate Ana y Matón] [turno]")
    fight, gm = table.world().fight, table.viewer("GM")
    table.post("GM", "[combate fin]")
    set_closed(gm, table.scene, True)
    with pytest.raises(TableError, match="cerrada"):
        void_event(gm, table.events.last(), "Sigue")
    assert not Fight.objects.exists()
    set_closed(gm, table.scene, False)
    void_event(gm, table.events.last(), "Sigue")
    assert table.world().fight == fight


def test_voiding_an_answer_opens_its_request_again(table):
    table.post("GM", "[pedir Ana, Astucia + Compostura]")
    offer = table["Ana"].offers.get()
    take_offer(table.viewer("Ana"), table.scene, offer, dice=AnyDice())
    void_event(table.viewer("GM"), table.events.last(), "Otra vez")
    assert table.url("take_offer", offer.key) in table.page("Ana")


def test_a_revision_goes_with_the_roll_that_it_revised(hitos_table):
    table, before = hitos_table, hitos_table.world().characters
    table.post("Ana", "[ataque Matón]")
    table.post("Ana", "[aspecto Exboxeadora, repetir m]")
    roll, revision = table.events
    assert table.world().characters != before
    void_event(table.viewer("GM"), roll, "No llega", with_later=[revision.key])
    assert table.world().characters == before


def test_only_those_who_saw_it_learn_of_the_void(table):
    table.post("Ana", "[tirada Fuerza, oculta]")
    void_event(table.viewer("GM"), table.events.get(), "Un secreto")
    assert "Un secreto" in table.page("Ana")
    assert paging.news(table.viewer("Luis"), table.scene, "").posts == []


def test_someone_who_joined_a_private_scene_later_learns_nothing(table):
    scene = table.stage.scene("El sótano", ["Ana"], private=True)
    table.post("Ana", "[tirada Fuerza]", scene=scene)
    change_scene(table.viewer("GM"), scene, "El sótano", "", Casting(table.stage.keys(["Ana", "Luis"]), False, True))
    void_event(table.viewer("GM"), table.events.get(), "Un secreto")
    assert table.page("Ana", scene).count("Un secreto") == 2
    assert paging.news(table.viewer("Luis"), scene, "").posts == []


def test_an_admin_edit_is_voided_from_the_history(table):
    open_sheet(table, "Ana").save({"wod_sheet-0-strength": 5, "languages-0-DELETE": "on"})
    history, gm = reverse("posts:history", args=[table.campaign.key, table["Ana"].key]), table.client("GM")
    address = url(table, last_edit(table))
    assert address in gm.get(history).text
    assert gm.post(address, {"reason": "Error"}).url == history
    assert (table["Ana"].wod_sheet.strength, table["Ana"].languages.get().name) == (3, "latín")


def test_voiding_a_counters_maximum_takes_with_it_the_points_that_filled_it():
    table = Table("wod", {"Ana": {"counters": {"Vitae": 5}}})
    open_sheet(table, "Ana").save({"counters-0-maximum": 10})
    table.post("GM", "[recuperar Ana, Vitae, 4]")
    void_event(table.viewer("GM"), last_edit(table), "No", with_later=[table.events.get().key])
    assert table["Ana"].counters.values_list("value", "maximum").get() == (5, 5)


def test_a_void_cannot_leave_a_merit_with_more_than_five_dots():
    table = Table("wod", {"Ana": {"merits": {"Gnosis": 3}}})
    open_sheet(table, "Ana").save({"wod_traits-0-merit": None})
    no_longer_a_merit = last_edit(table)
    open_sheet(table, "Ana").save({"wod_traits-0-rating": 8})
    with pytest.raises(TableError, match="imposible"):
        void_event(table.viewer("GM"), no_longer_a_merit, "No")


def test_a_void_cannot_bring_back_a_name_that_is_taken(table):
    open_sheet(table, "Matón").save(name="Sicario")
    manage.add_character(table.viewer("GM"), "maton", npc=True)
    with pytest.raises(TableError, match="ya se llama"):
        void_event(table.viewer("GM"), last_edit(table), "No")


def test_a_void_cannot_give_a_character_to_someone_who_left(table):
    campaign_actions.remove(table.viewer("GM"), table["Ana"].player)
    with pytest.raises(TableError, match="ya no juega"):
        void_event(table.viewer("GM"), last_edit(table), "No")


def test_a_void_cannot_retire_a_fighter(table):
    manage.retire(table.viewer("GM"), table["Ana"])
    manage.bring_back(table.viewer("GM"), table["Ana"])
    table.post("GM", "[combate Ana y Matón]")
    with pytest.raises(TableError, match="combate"):
        void_event(table.viewer("GM"), last_edit(table), "No")


def test_a_void_never_uncreates_a_character(hitos_table):
    table, gm = hitos_table, hitos_table.viewer("GM")
    cult = cults.found(gm, "k", {"name": "La Logia"}, [])
    founding = last_edit(table)
    cults.join(gm, cult, table["Matón"].key)
    copy_character(gm, table["Matón"], 1)
    page = table.client("GM").get(url(table, founding))
    assert not page.context["can_undo"]
    with pytest.raises(TableError, match="personaje"):
        void_event(gm, founding, "No", with_later=page.context["later_keys"])


def test_a_posts_menu_leads_to_its_one_card_or_to_a_choice(table):
    words, post = table.post("Ana", "Hola."), table.post("Ana", "[tirada Fuerza] [tirada Destreza]")
    address, (first, second) = table.url("void_in_post", post.key), table.events
    gm, page = table.client("GM"), table.page("GM")
    assert (address in page, table.url("void_in_post", words.key) in page) == (True, False)
    assert address not in table.page("Ana")
    assert table.client("Ana").get(address).status_code == 404
    assert all(url(table, event) in gm.get(address).text for event in (first, second))
    void_event(table.viewer("GM"), first, "No")
    assert gm.get(address).url == url(table, second)
    void_event(table.viewer("GM"), second, "No")
    assert address not in table.page("GM")
    assert "nada que anular" in gm.get(address, follow=True).text


def test_all_of_a_posts_cards_go_with_one_reason_and_take_only_what_built_on_them(table):
    post = table.post("GM", "[daño Ana, 1 letal] [px Ana, +2] [daño Luis, 2 letal]")
    table.post("GM", "[daño Luis, 1 letal] [px Luis, +3]")
    gm, whole = table.client("GM"), url(table, table.events.first()) + "?post"
    assert whole in gm.get(table.url("void_in_post", post.key)).text
    page = gm.get(whole)
    assert 'name="alone"' not in page.text
    gm.post(whole, {"reason": "Otra escena", "later": " ".join(page.context["later_keys"])})
    assert [event.undone for event in table.events.filter(kind=Event.Kind.TAG)] == [True, True, True, True, False]
    assert [(table[name].wod_sheet.health, table[name].xp) for name in ("Ana", "Luis")] == [("", 0), ("", 3)]
    assert re.findall(r"El Director anula «(.*?)»([^.]*)", table.page("Luis")) == [
        ("Daño a Ana", " y 3 resultados más")
    ]


def test_a_secret_card_gets_a_notice_of_its_own_and_is_not_counted_for_the_rest(table):
    table.post("GM", "[daño Ana, 1 letal] [privado=Ana][daño Ana, 1 letal][/privado]")
    first, second = table.events
    void_event(table.viewer("GM"), first, "No", with_later=[second.key])
    assert [table.page(name).count("El Director anula «Daño a Ana».") for name in ("Ana", "Luis")] == [2, 1]


def test_a_declaration_is_told_from_its_roll_and_they_share_one_notice(table):
    table.post("GM", "[combate Ana y Matón, declarado]")
    post = table.post("Ana", "[ataque Matón]")
    declaration = table.events.last()
    table.post("GM", "[turno]")
    assert table.client("GM").get(table.url("void_in_post", post.key)).text.count("Declaración: ") == 1
    later = table.client("GM").get(url(table, declaration)).context["later_keys"]
    void_event(table.viewer("GM"), declaration, "No", with_later=later)
    assert table.page("Luis").count("El Director anula") == 1


def test_revealing_a_voided_card_tells_nothing_of_those_voided_with_it(table):
    post = table.post("GM", "[daño Ana, 1 letal, oculta] [daño Ana y Luis, 2 letal, oculta]")
    first, second = table.events
    void_event(table.viewer("GM"), first, "No", with_later=[second.key])
    reveal(table.viewer("GM"), table.scene, post, [first.key], None)
    assert re.findall(r"anula «(.*?)»([^.<]*)", table.page("Luis")) == [("Daño a Ana", "")]
