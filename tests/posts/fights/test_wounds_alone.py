"""The GM takes back the wounds of a wrong blow, and everything played since stands."""

import random
import re

import pytest
from django.urls import reverse

from campaigns.actions import TableError
from campaigns.ledger import voiding
from campaigns.ledger.models import Event
from posts.actions.void import void_event, void_wounds
from posts.history import entries, events
from posts.models import Amendment
from posts.wording import as_text
from tests.audit import discrepancies
from tests.table import Table

pytestmark = pytest.mark.django_db

# Each deals 3.
ATTACKS = {
    "wod": ('[ataque Luis, como Matón, con espada, sin defensa, "golpe"]', [8]),
    "hitos": ('[ataque Luis, como Matón, daño 1, dif 1, "golpe"]', [4, 5, 6]),
}
KINDS = {"wod": " letal", "hitos": ""}


def lost(table, name):
    return table.read(name, "health" if table.campaign.system == "wod" else "wounds")


def state(table, name):
    return table.read(name, "state" if table.campaign.system == "wod" else "body")


def url(table, event):
    return reverse("posts:void", args=[table.campaign.key, event.key])


def summary(table, name):
    return re.findall(r'class="recap".*?</ul>', table.page(name), re.S)[0]


def a_round_late(system, manner=""):
    table = Table(system)
    table.post("GM", f"[combate Ana, Luis y Matón{manner}]")
    tag, dice = ATTACKS[system]
    table.post("GM", f'[tirada 1d1, "otra"] {tag}', [1] if manner else [1, *dice])
    table.post("GM", "[turno]", dice if manner else [])
    table.post("GM", f"[daño Luis, 1{KINDS[system]}]")
    return table, table.events.filter(card__label="golpe").first()


@pytest.mark.parametrize("manner", ["", ", declarado"])
@pytest.mark.parametrize(("system", "before", "after"), [("wod", "XXXX", "X"), ("hitos", 4, 1)])
def test_a_round_late_by_clicking(system, before, after, manner):
    table, attack = a_round_late(system, manner)
    fight, gm = table.world().fight, table.client("GM")
    assert (lost(table, "Luis"), "<s>" in summary(table, "Ana")) == (before, False)
    assert 'name="wounds"' in gm.get(url(table, attack)).text
    for _double_click in range(2):
        assert gm.post(url(table, attack), {"reason": "No llegaba", "wounds": ""}).status_code == 302

    assert (lost(table, "Luis"), table.world().fight) == (after, fight)
    assert ["golpe" in line for line in re.findall(r"<s>(.*?)</s>", summary(table, "Ana"))] == [True]
    assert Amendment.objects.filter(post__cards__event__card__has_key="summary").exists()
    page = as_text(table.page("Ana"))
    assert (page.count("y retira sus heridas"), page.count("Se han retirado sus heridas")) == (1, 1)
    assert 'name="wounds"' not in gm.get(url(table, attack)).text
    assert list(discrepancies()) == []


@pytest.mark.parametrize("system", ATTACKS)
def test_it_can_still_be_voided_whole_and_the_edit_can_be_voided_too(system):
    table, attack = a_round_late(system)
    gm, wounded = table.viewer("GM"), lost(table, "Luis")
    void_wounds(gm, attack, "No")
    void_event(gm, table.campaign.events.filter(kind=Event.Kind.EDIT).latest("pk"), "Sí llegaba")
    assert lost(table, "Luis") == wounded
    assert "Sus cambios se mantienen" in table.page("Ana")

    void_wounds(gm, attack, "No, no")
    void_event(gm, attack, "Del todo", with_later=[one.key for one in voiding.dependents(attack)])
    assert (lost(table, "Luis"), table.world().fight.round) == (lost(table, "Ana"), 1)
    assert list(discrepancies()) == []


def test_a_summary_stored_without_its_events_keys_is_marked_too():
    table, attack = a_round_late("hitos")
    ending = table.events.get(card__has_key="summary")
    for line in ending.card["summary"]:
        del line["event"]
    ending.save()
    void_event(table.viewer("GM"), attack, "No", undo=False)
    assert ["golpe" in line for line in re.findall(r"<s>(.*?)</s>", summary(table, "Ana"))] == [True]


@pytest.mark.parametrize(("system", "blow"), [("wod", "7 letal"), ("hitos", "40")])
def test_what_followed_from_being_on_the_brink_goes_too(system, blow):
    table = Table(system)
    table.post("GM", f"[daño Luis, {blow}]")
    table.post("GM", "[turno] " * 7, [] if system == "wod" else [1, 2, 3])
    assert state(table, "Luis") == "dead"
    void_wounds(table.viewer("GM"), table.events.first(), "Era para otro")
    assert (state(table, "Luis"), lost(table, "Luis")) == (state(table, "Ana"), lost(table, "Ana"))
    assert not table["Luis"].wod_injuries.exists()
    assert list(discrepancies()) == []


def test_an_aspects_new_reading_goes_with_its_roll(hitos_table):
    table = hitos_table
    table.post("Ana", "[ataque Luis, +9]", [3, 4, 5])
    table.post("Ana", "[aspecto Exboxeadora, repetir m C]", [8, 9])
    table.post("GM", "[daño Luis, 1]")
    drama = table.read("Ana", "drama")
    void_wounds(table.viewer("GM"), table.events[1], "No llegaba")
    assert (lost(table, "Luis"), table.read("Ana", "drama")) == (1, drama)
    assert [event.partly_undone for event in table.events] == [True, True, False]


def test_wounds_that_have_healed_are_not_taken_from_later_ones(table):
    table.post("GM", "[daño Ana, 2 letal] [tiempo 5 días] [daño Ana, 1 letal]")
    assert "Ana estaría igual que ahora" in table.client("GM").get(url(table, table.events.first())).text
    void_wounds(table.viewer("GM"), table.events.first(), "No")
    assert lost(table, "Ana") == "X"


def test_a_card_that_wounded_nobody_has_none_to_take_back(table):
    table.post("GM", "[combate Ana y Luis] [ataque Luis, como Ana] [turno]", [5, 5, 2])
    for event in table.events:
        assert 'name="wounds"' not in table.client("GM").get(url(table, event)).text
        with pytest.raises(TableError, match="No tiene heridas"):
            void_wounds(table.viewer("GM"), event, "No")


@pytest.mark.parametrize("secret", ["oculta", "ciega"])
def test_nobody_learns_of_wounds_that_they_did_not_see(table, secret):
    table.post("Ana", f"[ataque Luis, con espada, sin defensa, {secret}]")
    table.post("GM", "[daño Luis, 1 letal]")
    luis = table.viewer("Luis")

    def known_to_luis():
        history = entries.page(luis, events.of_sheet(luis, table["Luis"]), table["Luis"])[0]
        return table.page("Luis").count('class="roll'), [entry.event for entry in history]

    before = known_to_luis()
    void_wounds(table.viewer("GM"), table.events.first(), "No")
    assert (lost(table, "Luis"), known_to_luis()) == ("X", before)
    assert ("sus heridas" in table.page("Ana")) == (secret == "oculta")


def test_players_get_no_figure_of_a_non_player_characters_track(hitos_table):
    hitos_table.post("GM", "[daño Matón, 6] [daño Matón, 1]")
    void_wounds(hitos_table.viewer("GM"), hitos_table.events.first(), "No")
    assert ["14 → 20" in hitos_table.page(name) for name in ("GM", "Ana")] == [True, False]


LATER = {
    "wod": ("[daño {}, 1 letal]", "[daño {}, 2 contundente]", "[daño {}, 1 agravado]", "[tiempo 30 horas]"),
    "hitos": ("[daño {}, 2]", "[daño {}, 5]", "[daño {}, 3, mental]", "[daño {}, 7]"),
}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("system", LATER)
def test_she_ends_as_a_twin_who_never_took_the_wrong_blows(system, seed):
    table, chance = Table(system, {"Ana": {}, "Luis": {}}), random.Random(seed)
    tags = [tag.format("Ana y Luis") for tag in chance.choices(LATER[system], k=4)]
    for place in sorted(chance.choices(range(3), k=2), reverse=True):
        points = chance.randint(2, 3) * (3 if system == "hitos" else 1)
        tags.insert(place, f'[daño Ana, {points}{KINDS[system]}, "mal"]')
    table.post("GM", " ".join(tags))
    for wrong in chance.sample(list(table.events.filter(card__label="mal")), 2):
        void_wounds(table.viewer("GM"), wrong, "No")
    assert (lost(table, "Ana"), state(table, "Ana")) == (lost(table, "Luis"), state(table, "Luis"))
    assert list(discrepancies()) == []
