import threading

import pytest
from django.db import connection

from campaigns.ledger.models import Roll
from posts.actions.publish import publish
from posts.actions.scenes import set_closed
from posts.models import Post, Scene
from posts.writing.draft import PostRefused, Writing
from rules.dice import ScriptedDice, ScriptError
from tests.table import AnyDice, Table


def refusals(table, name, writing, dice=None):
    dice = dice or AnyDice()
    with pytest.raises(PostRefused) as refused:
        publish(table.viewer(name), table.scene, writing, dice=dice)
    assert dice.drawn == 0
    return [reason.code for reason in refused.value.mistakes + refused.value.doubts]


def test_a_roll_is_stored_with_its_faces(table):
    table.post("Ana", "Avanza. [tirada Destreza + Sigilo]", [8, 3, 10, 2])
    assert Roll.objects.get().faces == [[8, 10], [3, 10], [10, 10], [2, 10]]
    assert table.events.get().result.figures.successes == 2


def test_every_mistake_is_found_before_any_die(table):
    text = "[tirada 3] [tirada Destreza + Sijilo] [privado=Nadie]eh[/privado]"
    assert refusals(table, "Ana", Writing(text, table["Ana"].key)) == ["name.nearest", "name.nearest"]
    assert not table.scene.posts.exists()


def test_a_post_and_its_effects_commit_together_or_not_at_all(table):
    with pytest.raises(ScriptError):
        table.post("Ana", "[gastar voluntad] [tirada 3]", [8])
    assert (table.read("Ana", "willpower"), table.events.count(), table.scene.posts.count()) == (4, 0, 0)


def test_a_failure_while_storing_takes_the_effects_back(table, monkeypatch):
    monkeypatch.setattr(Post, "save", lambda *args, **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        table.post("Ana", "[gastar voluntad]")
    assert (table.read("Ana", "willpower"), table.events.count()) == (4, 0)


def test_sending_twice_posts_once(table):
    writing = Writing("[tirada 1, voluntad]", table["Ana"].key)
    first = publish(table.viewer("Ana"), table.scene, writing, dice=AnyDice())
    again = publish(table.viewer("Ana"), table.scene, writing, dice=ScriptedDice([]))
    assert again == first
    assert table.read("Ana", "willpower") == 3


def test_a_spent_key_with_other_text_is_refused(table):
    sent = Writing("Hola.", table["Ana"].key)
    publish(table.viewer("Ana"), table.scene, sent, dice=AnyDice())
    assert refusals(table, "Ana", Writing("Adiós. [tirada 3]", sent.voice, key=sent.key)) == ["post.key_spent"]


@pytest.mark.django_db(transaction=True)
def test_the_same_form_sent_twice_at_once_lands_on_one_post():
    table = Table()
    form = {"text": "[tirada 2, voluntad]", "voice": table["Ana"].key, "key": "a" * 10}
    clients, start, landed = [table.client("Ana") for _ in range(4)], threading.Barrier(4), []

    def send(client):
        start.wait()
        landed.append(client.post(table.url("reply"), form).url)
        connection.close()

    threads = [threading.Thread(target=send, args=[client]) for client in clients]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert landed == [f"{table.url('page', 1)}#p-{table.scene.posts.get().key}"] * 4
    assert (Roll.objects.count(), table.read("Ana", "willpower")) == (1, 3)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("[tirda Destreza]", "doubt.typo"),
        ("[tirada 7d10]", "wod.doubt"),
        ("[tirada 5, dif 8]", "wod.doubt"),
    ],
)
def test_what_is_probably_not_meant_is_asked_first(table, text, code):
    [asked] = refusals(table, "Ana", Writing(text, table["Ana"].key))
    assert asked.startswith(code)
    assert publish(table.viewer("Ana"), table.scene, Writing(text, table["Ana"].key, confirmed=True), dice=AnyDice())


@pytest.mark.parametrize("voice", ["Luis", "Matón", "narrator"])
def test_a_player_writes_only_as_her_own_character(table, voice):
    key = table[voice].key if voice in table.stage.characters else voice
    assert refusals(table, "Ana", Writing("Hola.", key)) == ["post.voice"]


def test_a_closed_scene_takes_no_post_until_it_is_reopened(table):
    set_closed(table.viewer("GM"), Scene.objects.get(pk=table.scene.pk), True)
    assert refusals(table, "Ana", Writing("Hola.", table["Ana"].key)) == ["post.closed"]
    set_closed(table.viewer("GM"), table.scene, False)
    assert table.post("Ana", "Hola.").number == 1


def test_an_action_written_for_a_past_round_is_refused(table):
    table.post("GM", "[combate todos y Matón] [turno]")
    assert refusals(table, "Ana", Writing("[esquivar]", table["Ana"].key, round=1)) == ["post.new_round"]
    assert publish(table.viewer("Ana"), table.scene, Writing("—¡Atrás!", table["Ana"].key, round=1), dice=AnyDice())


def test_an_aspect_never_lands_on_a_roll_that_its_author_has_not_seen(hitos_table):
    table = hitos_table
    seen = table.post("Ana", "[tirada Fortaleza + Combate]").key
    newer = table.post("GM", "[terror Ana, miedo]").key
    assert refusals(table, "Ana", Writing("[aspecto Exboxeadora]", table["Ana"].key, seen=seen)) == ["post.new_roll"]
    assert publish(
        table.viewer("Ana"), table.scene, Writing("[aspecto Exboxeadora]", table["Ana"].key, seen=newer), dice=AnyDice()
    )


def test_a_non_player_character_joins_the_cast_by_speaking(table):
    table.stage.cast("Sereno", {"npc": True, "known": False})
    assert "Sereno" not in table.page("Ana")
    table.post("Sereno", "—¿Quién va? [tirada Percepción]")
    assert table["Sereno"].key in table.world().cast_ids
    assert "Sereno" in table.page("Ana")


def test_a_fight_belongs_to_its_scene(table):
    table.post("GM", "[combate Ana y Matón] [daño Ana, 1 contundente] [daño Luis, 1 contundente]")
    elsewhere = table.stage.scene("La taberna", ["Ana", "Luis"])
    table.post("GM", "[tiempo 1 día]", scene=elsewhere)
    assert (table.read("Ana", "health"), table.read("Luis", "health")) == ("/", "")
    assert "combate de otra escena" in table.page("GM", elsewhere)
    assert "combate de otra escena" not in table.page("Luis", elsewhere)
    with pytest.raises(PostRefused, match=r"fight\.elsewhere"):
        table.post("GM", "[combate Ana]", scene=elsewhere)


def test_dice_that_always_give_ten_stop_at_the_cap_and_say_so(table):
    dice = AnyDice([10])
    publish(table.viewer("Ana"), table.scene, Writing("[tirada 3]", table["Ana"].key), dice=dice)
    assert dice.drawn == 1000
    assert "límite de 1000" in table.page("Ana")


def test_a_pool_of_two_at_minus_five_is_one_chance_die(table):
    table.post("Ana", "[tirada 2, -5]", [7])
    assert "tirada desesperada" in table.page("Ana").lower()
