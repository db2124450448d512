from dataclasses import replace

import pytest
from django.urls import reverse

from campaigns.ledger.models import Ledger, Roll
from posts import access
from posts.actions.drafts import add_to_draft
from posts.actions.scenes import set_closed
from posts.models import Draft
from tests.posts.composing import Tab

SCRIPT = {"Accept": "application/json"}
CONFLICT = 'id="conflict"'


def texts(table):
    return list(table.scene.posts.values_list("text", flat=True))


def sign_in(client, user, page):
    user.set_password("una vela encendida")
    user.save()
    form = {"login": user.username, "password": "una vela encendida", "next": page}
    assert client.post(reverse("account_login"), form).url == page


def test_a_draft_follows_its_author_with_its_voice_and_addressees(table):
    phone = Tab(table, "GM").address("Luis")
    phone.fields["voice"] = table["Matón"].key
    phone.save("\n—Ven aquí.")
    desk = Tab(table, "GM")
    assert (desk.text, desk.fields["voice"], desk.to) == ("\n—Ven aquí.", table["Matón"].key, {"Luis"})


def test_a_draft_is_its_authors_alone_and_belongs_to_its_scene(table):
    Tab(table, "Ana").save("Luciérnaga")
    assert "Luciérnaga" not in table.page("GM") + table.page("Luis")
    assert "Luciérnaga" not in table.page("Ana", table.stage.scene("La taberna", ["Ana"]))
    assert access.draft(replace(table.viewer("Ana"), read_only=True), table.scene) is None


def test_previews_draw_no_die_and_change_nothing(table):
    tab, sequence = Tab(table, "Ana"), Ledger.objects.get().sequence
    for _ in range(3):
        assert 'class="die' not in tab.save("[tirada 5, voluntad]").html
    assert (Roll.objects.count(), Ledger.objects.get().sequence, table.read("Ana", "willpower")) == (0, sequence, 4)
    tab.press()
    assert (Roll.objects.count(), tab.text) == (1, "")


def test_two_devices_cannot_send_one_draft_twice(table):
    phone = Tab(table, "Ana").save("[tirada 2, voluntad]")
    desk = Tab(table, "Ana")
    assert (phone.press().text, desk.press().text) == ("", "")
    assert (len(texts(table)), Roll.objects.count(), table.read("Ana", "willpower")) == (1, 1, 3)


def test_a_spent_key_with_other_text_hands_that_text_back(table):
    phone = Tab(table, "Ana").save("Hola.")
    desk = Tab(table, "Ana")
    phone.press()
    assert desk.press("Adiós. [tirada 3]").text == "Adiós. [tirada 3]"
    assert (texts(table), Roll.objects.count()) == (["Hola."], 0)
    desk.press()
    assert texts(table) == ["Hola.", "Adiós. [tirada 3]"]


@pytest.mark.parametrize(("choice", "kept"), [("mine", "Dos."), ("theirs", "Uno."), ("both", "Uno.\n\nDos.")])
def test_two_tabs_never_overwrite_each_other_unasked(table, choice, kept):
    one, two = Tab(table, "Ana"), Tab(table, "Ana")
    one.save("Uno.")
    two.press("Dos.")
    assert "Uno." in two.html[two.html.index(CONFLICT) :]
    assert (two.text, Draft.objects.get().text, texts(table)) == ("Dos.", "Uno.", [])
    assert (two.press(resolve=choice).text, Tab(table, "Ana").text, texts(table)) == (kept, kept, [])


def test_a_choice_does_not_drop_a_version_that_came_after_it(table):
    one, two = Tab(table, "Ana"), Tab(table, "Ana")
    one.save("Uno.")
    two.save("Dos.")
    one.save("Tres.")
    assert CONFLICT in two.press(resolve="mine").html
    assert Draft.objects.get().text == "Tres."


def test_keeping_both_keeps_the_narrower_audience(table):
    one, two = Tab(table, "GM").address("Ana"), Tab(table, "GM")
    one.save("Secreto.")
    assert two.save("Público.").press(resolve="both").to == {"Ana"}


def test_a_blank_tab_neither_erases_nor_publishes_anothers_text(table):
    one, two = Tab(table, "Ana"), Tab(table, "Ana")
    one.save("Uno.")
    assert (two.press().text, texts(table)) == ("Uno.", [])


def test_a_tab_whose_answer_was_lost_does_not_conflict_with_itself(table):
    client, form = table.client("Ana"), Tab(table, "Ana").fields | {"preview": "yes"}
    for text, revision, follows in [("Uno.", "a" * 10, ""), ("Dos.", "b" * 10, "a" * 10)]:
        sent = form | {"text": text, "revision": revision, "follows": follows}
        assert client.post(table.url("reply"), sent, headers=SCRIPT).json()["revision"] == revision


def test_what_others_posted_meanwhile_is_shown_before_publishing(table):
    tab = Tab(table, "Ana")
    table.post("Luis", "Se apaga la luz.")
    assert "Se apaga la luz." in tab.press("Leo. [tirada 3]").html
    assert (tab.text, len(texts(table)), Roll.objects.count()) == ("Leo. [tirada 3]", 1, 0)
    assert tab.press().text == ""


def test_neither_an_unseen_secret_nor_ones_own_post_holds_a_post_back(table):
    tab = Tab(table, "Ana")
    table.post("GM", "[privado=Luis]Un susurro.[/privado]")
    table.post("Luis", "[tirada 3, oculta]")
    table.post("Ana", "Desde el móvil.")
    tab.press("Leo.")
    assert texts(table)[-1] == "Leo."


def test_a_refused_text_is_kept_on_the_server(table):
    assert 'id="refusal"' in Tab(table, "Ana").press("[tirada Sijilo]").html
    assert Tab(table, "Ana").text == "[tirada Sijilo]"


@pytest.mark.parametrize(
    ("text", "said"), [("[tirada Sijilo]", "«Sigilo»?"), ("[privado=Lius]eh[/privado]", "«Luis»?")]
)
def test_the_preview_tells_of_each_mistake_once(table, text, said):
    html = Tab(table, "Ana").save(text).html
    assert html[html.index('id="composer-preview"') :].count(said) == 1


def test_keeping_a_bracket_as_text(table):
    tab = Tab(table, "Ana").press("Y [tirada después] se fue.")
    assert tab.press(as_text=dict(tab.buttons)["as_text"]).text == "Y \\[tirada después] se fue."
    assert texts(table) == []


def test_text_sent_after_signing_out_is_back_after_signing_in(table):
    tab = Tab(table, "Ana").save("Sal").address("Luis")
    tab.client.post(reverse("account_logout"))
    assert 'name="login"' in tab.press("Salto. [tirada 3]").html
    sign_in(tab.client, table.user("Ana"), table.url("scene"))
    assert (tab.reload().text, tab.to, texts(table), Roll.objects.count()) == ("Salto. [tirada 3]", {"Luis"}, [], 0)


def test_text_that_waits_for_a_sign_in_is_not_shown_to_another_account(table):
    tab = Tab(table, "Ana")
    tab.client.post(reverse("account_logout"))
    tab.press("Luciérnaga")
    sign_in(tab.client, table.user("Luis"), table.url("scene"))
    assert "Luciérnaga" not in tab.reload().html


def test_a_page_left_open_does_not_write_into_the_next_accounts_draft(table):
    form = Tab(table, "Ana").fields | {"text": "Luciérnaga", "preview": "yes"}
    assert table.client("Luis").post(table.url("reply"), form, headers=SCRIPT).status_code == 401
    assert not Draft.objects.exists()


def test_an_edit_sent_after_signing_out_is_back_after_signing_in(table):
    url, client = table.url("edit", table.post("Ana", "Antes.").key), table.client("anonymous")
    client.post(url, {"text": "Después.", "owner": table.viewer("Ana").member.key})
    sign_in(client, table.user("Ana"), url)
    assert "Después.</textarea>" in client.get(url).text
    assert texts(table) == ["Antes."]


def test_a_scene_that_was_closed_meanwhile_keeps_the_text(table):
    post, tab = table.post("Ana", "Antes."), Tab(table, "Ana")
    set_closed(table.viewer("GM"), table.scene, True)
    assert tab.press("Luciérnaga").text == "Luciérnaga"
    assert "Luciérnaga" in table.page("Ana")
    assert "Después.</textarea>" in tab.client.post(table.url("edit", post.key), {"text": "Después."}).text
    assert texts(table) == ["Antes."]


def test_an_edits_new_tags_go_after_the_draft(table):
    post, tab = table.post("Ana", "Salta."), Tab(table, "Ana").save("A medias")
    tab.client.post(table.url("edit", post.key), {"text": "Salta. [tirada 8]"})
    assert tab.reload().text == "A medias\n\n[tirada 8]"


def test_previewing_an_edit_saves_nothing(table):
    url = table.url("edit", table.post("Ana", "Salta.").key)
    assert "<strong>alto</strong>" in table.client("Ana").post(url, {"text": "Salta **alto**.", "preview": "yes"}).text
    assert texts(table) == ["Salta."]


def test_what_is_added_to_a_draft_is_not_lost_to_a_tab_that_was_open(table):
    tab = Tab(table, "Ana").save("A medias")
    add_to_draft(table.viewer("Ana"), table.scene, "[tirada 3]")
    assert CONFLICT in tab.save("A medias, y más").html


def test_the_composer_says_who_will_read_and_that_secrets_can_be_revealed(table):
    tab = Tab(table, "Ana").save("Hola.")
    assert "Para toda la mesa" in tab.html
    assert "puede revelar" not in tab.html
    assert "puede revelar" in tab.save("[tirada 3, oculta]").html
    assert "Solo para Luis y el Director" in tab.address("Luis").save("Hola.").html


@pytest.mark.parametrize(
    ("writer", "to", "reader", "expected"),
    [
        ("GM", ["Ana", "Luis"], "Ana", {"Luis"}),
        ("GM", ["Ana"], "Ana", set()),
        ("GM", ["Ana"], "Luis", None),
        ("Ana", ["Luis"], "Luis", {"Ana"}),
        ("Ana", ["Luis"], "GM", {"Ana", "Luis"}),
        ("Ana", [], "GM", {"Ana"}),
    ],
)
def test_the_composer_opens_with_the_audience_of_a_private_last_post(table, writer, to, reader, expected):
    table.post(writer, "Psst.", to=to)
    assert Tab(table, reader).to == expected


def test_one_tap_makes_an_answer_public_and_it_stays_so(table):
    table.post("GM", "Psst.", to=["Ana"])
    tab = Tab(table, "Ana").press(everyone="yes")
    assert (tab.to, tab.reload().to, len(texts(table))) == (None, None, 1)


def test_answering_an_earlier_private_post_keeps_the_text_and_takes_its_audience(table):
    private = table.post("Luis", "Psst.", to=["Ana"])
    table.post("GM", "Llueve.")
    tab = Tab(table, "Ana").press("Dime.", answer=private.key)
    assert (tab.text, tab.to) == ("Dime.", {"Luis"})


@pytest.mark.parametrize("field", ["voice", "key", "revision", "follows", "to", "seen", "round", "as_text", "roll"])
@pytest.mark.parametrize("value", ["\0", "x" * 300])
def test_a_garbled_field_loses_no_text(table, field, value):
    tab = Tab(table, "Ana").press("Luciérnaga", **{field: value, "preview": "yes"})
    assert tab.reload().text == "Luciérnaga"


def test_a_draft_keeps_who_is_next_until_it_is_published(table):
    phone = Tab(table, "GM")
    phone.fields["next"] = [table["Luis"].key]
    phone.save("¿Qué haces?")
    desk = Tab(table, "GM")
    assert desk.fields["next"] == [table["Luis"].key]
    assert "next" not in desk.press().fields


def test_a_fault_while_publishing_leaves_the_text_as_the_draft(table, monkeypatch):
    monkeypatch.setattr("posts.actions.publish.note_pictures", lambda post: 1 / 0)
    tab = Tab(table, "Ana")
    with pytest.raises(ZeroDivisionError):
        tab.press("Una hora de trabajo. [tirada Fuerza]")
    assert (texts(table), list(table.events)) == ([], [])
    assert tab.reload().text == "Una hora de trabajo. [tirada Fuerza]"


@pytest.mark.parametrize("begun", ["", "Te sigue"])
def test_typing_on_in_an_open_tab_keeps_what_another_device_chose(table, begun):
    laptop = Tab(table, "GM").save(begun)
    phone = Tab(table, "GM").address("Ana")
    phone.fields |= {"voice": table["Matón"].key, "next": [table["Ana"].key]}
    phone.save()
    for tab in (laptop.save("Te sigue alguien."), phone.reload()):
        assert (tab.text, tab.to, tab.fields["voice"]) == ("Te sigue alguien.", {"Ana"}, table["Matón"].key)
        assert tab.fields["next"] == [table["Ana"].key]


def test_a_stale_tab_is_shown_the_other_addressees_before_it_publishes(table):
    laptop = Tab(table, "GM").save("Te sigue")
    Tab(table, "GM").address("Ana").save()
    assert "ha cambiado en otra pestaña" in laptop.press("Te sigue alguien.").html
    assert (laptop.to, texts(table)) == ({"Ana"}, [])
    laptop.press()
    assert ("Te sigue" in table.page("Ana"), "Te sigue" in table.page("Luis")) == (True, False)


def test_a_stale_tab_that_only_ticks_someone_keeps_the_newer_words(table):
    phone = Tab(table, "GM").save("Uno.")
    Tab(table, "GM").save("Uno. Dos.")
    assert (phone.address("Ana").save().text, phone.to) == ("Uno. Dos.", {"Ana"})


@pytest.mark.parametrize("button", [{"everyone": "yes"}, {"preview": "yes"}], ids=["to all", "to someone else"])
def test_words_typed_for_some_never_follow_another_device_to_others(table, button):
    laptop = Tab(table, "GM").address("Ana").save("Uno.")
    Tab(table, "GM").address("Luis").press(**button)
    assert CONFLICT in laptop.save("Uno. Secreto.").html
    assert (laptop.to, Draft.objects.get().text) == ({"Ana"}, "Uno.")
    assert laptop.press(resolve="both").text == "Uno. Secreto."


def test_a_name_that_passed_to_another_character_since_the_preview_holds_the_post_back(table):
    tab = Tab(table, "GM").save("[privado=Ana]Huye.[/privado]")
    table.rename("Ana", "Anabel")
    table.rename("Luis", "Ana")
    assert "ya no son los que decía la vista previa" in tab.press().html
    assert texts(table) == []
    assert tab.press().text == ""
