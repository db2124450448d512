"""What a sheet shows of them, and what is changed from there."""

from django.urls import reverse

from characters.actions import experience
from characters.shared_rows import handle_of
from tests.characters import making
from tests.characters.belongings.playing import conditions, history, send, sheet, things


def test_a_sheet_gives_cost_odds_text_and_why_a_power_cannot_be_paid_for(game):
    game.post("GM", "[estado Ana, Cegado, 3 turnos]")
    text = sheet(game, "Ana")
    assert "Mirada 1 Vitae 4 dados · 76 % Deslumbra a quien te mire. Usar" in text
    assert "Cuesta 5" in text
    assert "Cegado · 3 turnos No ve nada. Ataques −3 · Defensa −2" in text
    assert "Venda × 2" in text


def test_the_gm_sets_and_ends_conditions_and_lists_powers(game):
    send(game, "GM", "conditions", "Luis", name="Borracho", length=2, unit=60, modifier=-1, secrecy="none")
    assert "Borracho −1 · 2 horas" in sheet(game, "Luis")
    handle = handle_of(game["Luis"].conditions.get())
    assert send(game, "Luis", "conditions", "Luis", remove=handle).status_code == 404
    send(game, "GM", "conditions", "Luis", remove=handle)
    assert conditions(game, "Luis") == []
    key = game.campaign.entries.get(name="Velar").key
    assert send(game, "Luis", "powers", "Luis", power=key).status_code == 404
    send(game, "GM", "powers", "Luis", power=key)
    assert "Velar" in sheet(game, "Luis")
    send(game, "GM", "powers", "Luis", remove=key)
    assert "Velar" not in sheet(game, "Luis")


def test_a_condition_kept_from_its_bearer_changes_nothing_that_he_reads(game):
    before = sheet(game, "Luis"), history(game, "Luis")
    game.post("GM", "[estado Luis, Gafe]")
    send(game, "GM", "conditions", "Luis", name="Cegado", unit="rounds", secrecy="bearer")
    assert (sheet(game, "Luis"), history(game, "Luis")) == before
    assert "Gafe · Solo el Director" in sheet(game, "Luis", "GM")


def test_what_a_player_types_works_once_it_is_approved_and_never_as_a_secret_item(game):
    for name in ("venda", "Talismán"):
        send(game, "Luis", "things", "Luis", name=name, amount=3)
    bandage, charm = game["Luis"].things.all()
    assert (bandage.entry, charm.entry) == ("", "")
    assert sheet(game, "Luis").count("hasta que el Director") == 1
    waiting = game.client("GM").get(reverse("characters:list", args=[game.campaign.key])).context["to_approve"]
    assert [line.name for _owner, line in waiting] == ["venda"]
    assert send(game, "Luis", "things", "Luis", bandage, approve=3).status_code == 404
    send(game, "GM", "things", "Luis", charm, approve=3)
    send(game, "GM", "things", "Luis", bandage, approve=1)
    assert not game["Luis"].things.exclude(entry="")
    send(game, "GM", "things", "Luis", bandage, approve=3)
    linked = game["Luis"].things.exclude(entry="").get()
    send(game, "Luis", "things", "Luis", linked, amount=99, note="Del hospital")
    linked.refresh_from_db()
    assert (linked.name, linked.amount, linked.note) == ("Venda", 3, "Del hospital")


def test_a_note_on_a_thing_that_has_gone_is_handed_back(game):
    rope = game["Ana"].things.get(name="Cuerda")
    game.post("Ana", "[dejar Cuerda]")
    assert "De cáñamo" in send(game, "Ana", "things", "Ana", rope, amount=1, note="De cáñamo").text


def test_only_the_gm_fills_the_stash_by_hand(game):
    assert send(game, "Ana", "stashed", None, name="Oro", amount=9).status_code == 404
    send(game, "GM", "stashed", None, name="Oro", amount=9)
    send(game, "Ana", "stashed", None, game.campaign.stash.get(), amount=99, note="Del barco")
    assert things(game) == {"Oro": 9}
    assert "Del barco" in game.client("Luis").get(reverse("posts:stash", args=[game.campaign.key])).text


def test_a_typed_merit_gives_its_power_once_approved_and_never_a_secret_one(game):
    marta = making.fill(game, making.begin(game))
    making.send(game, marta)
    page = lambda: game.client("Ana").get(marta.get_absolute_url()).text  # noqa: E731
    assert "Pies ligeros" not in page()
    making.approve(game, marta)
    assert ("Pies ligeros" in page(), "Zarzalumbre" in page()) == (True, False)
    game.stage.cast("Eva", {"merits": {"Recursos": 1}})
    assert "Zarzalumbre" in sheet(game, "Eva")


def test_nor_does_a_merit_bought_with_experience(game):
    game.post("GM", "[px Luis, +9]")
    for name in ("Contactos", "recursos"):
        experience.approve(game.viewer("GM"), experience.ask(game.viewer("Luis"), game["Luis"], "merit:", name=name))
    assert ("Pies ligeros" in sheet(game, "Luis"), "Zarzalumbre" in sheet(game, "Luis")) == (True, False)
