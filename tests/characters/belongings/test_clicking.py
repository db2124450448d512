"""The builder and the tracker."""

from urllib.parse import parse_qsl

import pytest
from django.urls import reverse

from characters.shared_rows import handle_of
from posts.actions.automatic_moves import move_automatically
from posts.actions.pace import set_standing_order
from posts.actions.publish import publish
from posts.wording import as_text
from posts.writing.draft import Writing
from tests.characters.belongings.playing import built, conditions, table_with
from tests.leaks.routes import fetch
from tests.posts.fights.clicking import all_that_is_shown, awaited, fragment, press, turns
from tests.table import AnyDice


def asked(response):
    return [field.name for field in response.context["fields"]]


def test_a_power_asks_only_for_what_it_needs(game):
    luis = game["Luis"].key
    assert "Deslumbra a quien te mire." in (listed := built(game, "Ana", verb="use")).text
    assert asked(listed) == ["subject", "label"]
    assert built(game, "Ana", verb="use", subject="Velar").context["built"].tag == "[usar Velar]"
    assert built(game, "Ana", verb="use", subject="Mirada").context["built"].missing.name == "targets"
    context = built(game, "Ana", verb="use", subject="Mirada", targets=luis, willpower="on").context
    assert context["built"].tag == "[usar Mirada, sobre Luis, voluntad]"
    assert context["forecast"].summary == "7 dados · 92\N{NO-BREAK SPACE}%"
    assert "Cuesta 5" in built(game, "Ana", verb="use", subject="Tormenta", targets=luis).context["refusal"]
    assert "tab-use" not in built(game, "Luis").text


@pytest.mark.parametrize(
    ("by", "picks", "tag"),
    [
        ("Ana", {"verb": "give", "subject": "@Luis", "thing": "Venda", "how_many.typed": "2"}, "dar Luis, Venda, 2"),
        ("Ana", {"verb": "drop", "subject": "Cuerda"}, "dejar Cuerda"),
        ("Ana", {"verb": "condition"}, "estado Ana, Alerta"),
        ("GM", {"verb": "give", "subject": "@Ana", "thing.typed": "Llave, vieja"}, 'dar Ana, "Llave, vieja"'),
        ("GM", {"verb": "spawn", "subject": "Ghoul", "how_many.typed": "6"}, "aparecer Ghoul, 6"),
        ("GM", {"verb": "table", "targets": "@Ana"}, "tabla Rumores, sobre Ana"),
        (
            "GM",
            {
                "verb": "condition",
                "subject": "@Ana",
                "condition.typed": "ceg",
                "condition": "Cegado",
                "duration.typed": "3",
            },
            "estado Ana, Cegado, 3 turnos",
        ),
        (
            "GM",
            {"verb": "condition", "subject": "@Ana", "condition.typed": "Borracha", "modifier.typed": "-1"},
            'estado Ana, "Borracha", -1',
        ),
    ],
)
def test_the_builder_writes_each_verb(game, by, picks, tag):
    picks = {name: game[value[1:]].key if value.startswith("@") else value for name, value in picks.items()}
    result = built(game, by, **picks).context["built"]
    assert (result.tag, result.refusal) == (f"[{tag}]", None)


def test_a_sheets_link_opens_the_builder_ready(game):
    url = reverse("posts:roll_trait", args=[game.campaign.key, game["Ana"].key])
    address = game.client("Ana").get(url, {"verb": "stash", "pick": "Venda"}).url
    assert (
        built(game, "Ana", **dict(parse_qsl(address.partition("#roll?")[2]))).context["built"].tag == "[guardar Venda]"
    )


def test_a_long_list_is_searched(db):
    table = table_with(book={"creatures": {f"Bicho {number}": {} for number in range(60)}}, cast={"Ana": {}})
    assert len(built(table, "GM", verb="spawn").context["fields"][0].options) == 24
    assert built(table, "GM", verb="spawn", **{"subject.typed": "59"}).context["built"].tag == "[aparecer Bicho 59]"


def test_the_tracker_shows_chips_and_the_gm_ends_one(game):
    game.post("GM", "[estado Matón, Cegado, 2 turnos] [estado Ana, Alerta, solo portador]")
    assert "Cegado · 2 turnos" in as_text(fragment(game, "Luis"))
    assert ("Alerta" in fragment(game, "Ana"), "Alerta" in fragment(game, "Luis")) == (True, False)
    before = all_that_is_shown(game, "Luis")
    click = {"who": game["Ana"].key, "condition": handle_of(game["Ana"].conditions.get())}
    assert press(game, "end-condition", **click) == ""
    assert (conditions(game, "Ana"), all_that_is_shown(game, "Luis")) == ([], before)
    assert press(game, "end-condition", **click) != ""


def test_nobody_awaits_a_character_who_is_forbidden_to_act(game):
    naming = Writing("¿Y tú? [pedir Ana, Fuerza]", "narrator", next=frozenset({game["Ana"].key}))
    publish(game.viewer("GM"), game.scene, naming, dice=AnyDice())
    game.post("GM", "[combate Ana y Luis]", [9, 2])
    assert {reason for name, reason in awaited(game) if name == "Ana"} == {"turn", "request", "named"}
    game.post("GM", "[estado Ana, Aturdido]")
    assert "Ana" not in dict(awaited(game))
    assert turns(game, "Luis") == [("Ana", "down"), ("Luis", "up")]


def test_a_standing_order_uses_a_power_and_a_declared_one_brings_its_creatures(db):
    book = {"powers": {"Llamar": {"success": "[aparecer Lobo, 2]"}}, "creatures": {"Lobo": {}}}
    table = table_with(book=book, cast={"Ana": {"powers": ["Llamar"]}, "Luis": {}})
    set_standing_order(table.viewer("Ana"), table["Ana"].key, "[usar Llamar]")
    table.post("GM", "[combate todos, declarado]")
    move_automatically(table.scene.awaited.get(character=table["Ana"]), AnyDice())
    assert len(table.world().cast) == 2
    table.post("GM", "[turno]")
    assert [one.name for one in table.world().cast[2:]] == ["Lobo 1", "Lobo 2"]


def test_a_power_and_an_item_may_share_a_name(db):
    book = {"powers": {"Luz": {"text": "El poder."}}, "items": {"Luz": {"consumed": True}}}
    table = table_with(book=book, cast={"Ana": {"powers": ["Luz"], "items": {"Luz": 1}}})
    page = built(table, "Ana", verb="use")
    assert ("El poder." in page.text, page.context["built"].tag) == (True, "[usar Luz]")


def test_the_log_and_a_book_tell_the_cost_the_roll_and_what_followed(game):
    game.post("Ana", "Lo mira. [usar Mirada, sobre Matón]", [8, 8, 1, 1])
    for route in ("chronicle:log", "books:markdown"):
        text = as_text(fetch(game.client("Luis"), reverse(route, args=[game.campaign.key]))[1])
        assert all(said in text for said in ("Ana usa Mirada sobre Matón", "gasta 1 de Vitae", "Cegado, durante 2"))
