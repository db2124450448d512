"""After any series of posts, edits and voids the ledger adds up, and voiding it all in reverse restores the start."""

import random
from collections import Counter

import pytest
from django.apps import apps

from campaigns.actions import TableError
from campaigns.ledger import voiding
from campaigns.ledger.models import Event
from campaigns.ledger.tracked import Tracked
from posts import access
from posts.actions.offers import take_offer
from posts.actions.void import void_event, void_wounds, wounding_events
from posts.history import entries, events
from posts.writing.draft import PostRefused
from rules.results import DECLARATION
from tests.audit import discrepancies
from tests.characters.admin.pages import open_sheet
from tests.table import Table

STEPS = 66
NAMES = ("Ana", "Luis", "Matón")
# {a} and {b} are two of the cast. A leading "!" is the GM's; the rest are {a}'s.
SHARED = (
    *("[ataque {b}]", "[ataque {b}]", "[auxilio {b}]", "[estabilizar {b}]", "[gastar Vitae, 1]", "[pasar]"),
    *("![combate {a} y {b}]", "![combate fin]", "![turno]", "![tiempo 2 días]", "![px {a} y {b}, +2]"),
    *("![curar {a}, 2]", "![recuperar {a}, Vitae, 2]"),
)
TAGS = {
    "wod": (
        *("[apuntar {b}]", "[apresar {b}]", "[derribar {b}]", "[esquivar]", "[zafarse]", "[tirada Fuerza, voluntad]"),
        *("[ayudar {b}, con Fuerza + Atletismo]", '[extendida Astucia + Aplomo, dif 4, cada 1 hora, "Mapa"]'),
        *("![daño {a}, 4 letal]", "![pecado {a}, nivel 3]", "![redimir {a}]", "![pedir {a}, Astucia + Compostura]"),
    ),
    "hitos": (
        *("[ataque {b}] [aspecto Terco, repetir m C]", "[aspecto Terco, repetir M, agotar]", "[calmar {b}]"),
        *("[aspecto Terco, contra {b}, repetir M]", "[rechazar]", "[ayudar {b}, con Intelecto + Cultura]"),
        *("![daño {a}, 9]", "![terror {a}, miedo]", "![degeneración {a}, +4]", "![sesión]", "![drama {a}, +1]"),
        "![pedir {a}, Intelecto + Percepción, dif 15]",
    ),
}
COLUMNS = {"wod": ("stamina", "resolve", "morality"), "hitos": ("fortitude", "occultism", "wounds", "degeneration")}


class SeededDice(random.Random):
    def roll(self, sides):
        return self.randint(1, sides)


def game_state():
    tracked = (model for model in apps.get_models() if issubclass(model, Tracked))
    return {model: list(model.objects.order_by("pk").values("pk", *model.tracked_columns())) for model in tracked}


def standing(table):
    return table.campaign.events.filter(kind__in=[Event.Kind.TAG, Event.Kind.EDIT], undone=False).order_by("pk")


def post(table, chance, tags=None):
    a, b = chance.sample(NAMES, 2)
    text = chance.choice(tags or SHARED + TAGS[table.campaign.system]).format(a=a, b=b)
    return table.stage.post(table.scene, "GM" if text.startswith("!") else a, text, chance)


def declare(table, chance):
    charge = ("[correr]", "[ataque {b}, impetuoso]", "[esquivar]") * (table.campaign.system == "wod")
    return post(table, chance, ("![combate {a} y {b}, declarado]", "![turno]", "[ataque {b}]", "[pasar]", *charge))


def answer(table, chance):
    gm = table.viewer("GM")
    offer = access.offers(gm, table.scene).filter(open=True).last()
    return offer and take_offer(gm, table.scene, offer, dice=chance)


def edit(table, chance):
    system, page = table.campaign.system, open_sheet(table, chance.choice(NAMES))
    rows = chance.choice([{"counters-0-DELETE": "on"}, {"counters-0-name": "Vitae"}, {"languages-0-name": "caló"}])
    score = {f"{system}_sheet-0-{chance.choice(COLUMNS[system])}": chance.randint(1, 5)}
    return page.send(rows | score).status_code == 302


def void(table, chance):
    if event := chance.choice([*standing(table)][-8:] or [None]):
        later = [one.key for one in voiding.dependents(event)]
        return void_event(table.viewer("GM"), event, "Azar", with_later=later, undo=chance.random() < 0.8)
    return None


def take_back_wounds(table, chance):
    blows = [event for event in standing(table).filter(changes__isnull=False) if wounding_events(event)]
    return blows and void_wounds(table.viewer("GM"), chance.choice(blows), "Azar")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("system", "seed", "declared"),
    [
        ("wod", 2, True),
        ("hitos", 0, False),
        pytest.param("wod", 0, False, marks=pytest.mark.slow),
        pytest.param("wod", 1, False, marks=pytest.mark.slow),
        pytest.param("hitos", 1, False, marks=pytest.mark.slow),
        pytest.param("hitos", 2, True, marks=pytest.mark.slow),
    ],
)
def test_any_play_adds_up_and_can_be_unwound(system, seed, declared):
    keys = {"counters": {"Vitae": 5}} | ({"aspects": ["Terco"]} if system == "hitos" else {})
    table = Table(system, {name: keys | {"npc": name == "Matón"} for name in NAMES})
    start, chance, done = game_state(), SeededDice(seed), Counter()
    move = declare if declared else post
    for step in chance.sample([move, answer, edit, void, take_back_wounds], STEPS, counts=[44, 5, 4, 7, 6]):
        try:
            done[step] += bool(step(table, chance))
        except (PostRefused, TableError):
            continue
    assert all(done[step] for step in (move, edit, void))
    assert not declared or table.events.filter(points_at__card__verb=DECLARATION).exists()
    assert game_state() != start
    assert list(discrepancies()) == []

    for event in standing(table).reverse():
        void_event(table.viewer("GM"), event, "Atrás")
    assert game_state() == start
    assert list(discrepancies()) == []
    ana, viewer = table["Ana"], table.viewer("Ana")
    assert entries.page(viewer, events.of_sheet(viewer, ana), ana)[0]
    assert "roll-void" in table.page("Ana")
