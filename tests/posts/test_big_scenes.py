"""The heaviest requests of benchmarks/big_scenes.py: their queries and the engine's work do not outgrow their size."""

import pytest

from benchmarks import big_scenes
from benchmarks.heavy import cost_of
from posts.actions import publish
from rules import play
from rules.common import requests

pytestmark = pytest.mark.django_db


def queries(situation, size):
    costs = [cost_of(name, request) for name, request in situation(size)]
    # The end of a round writes each sheet that it changed.
    return [cost.queries for cost in costs if "that round" not in cost.name]


def counting(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or function(*given))
    return calls


def test_voiding_takes_no_more_queries_with_more_later_events():
    assert queries(big_scenes.old_wound, 4) == queries(big_scenes.old_wound, 30)


def test_a_fight_its_tracker_and_the_builder_take_no_more_queries_with_more_fighters():
    # A lone foe would be proposed as the target, which takes one more.
    assert queries(big_scenes.big_fight, 4) == queries(big_scenes.big_fight, 8)


@pytest.mark.parametrize("system", big_scenes.SYSTEMS)
def test_ending_a_round_takes_at_most_one_more_query_for_each_fighter(system):
    def ending(side):
        table = big_scenes.BigScene(system, players=side, foes=side)
        table.fight(declared=True)
        return cost_of("", lambda: table.click("round")).queries

    assert ending(6) <= ending(1) + 12


@pytest.mark.parametrize("secrecy", ["", ", oculta"])
def test_publishing_requests_takes_no_more_queries_with_more_characters(secrecy):
    def publishing(players):
        table = big_scenes.BigScene("wod", players=players, foes=0)
        return cost_of("", lambda: table.publish(f'[pedir todos, Astucia + Compostura{secrecy}, "{{}}"]')).queries

    assert publishing(1) == publishing(3)


def test_the_answers_to_many_requests_are_read_once_and_before_the_lock(monkeypatch):
    table = big_scenes.BigScene("wod", players=2, foes=0)
    read, locked = counting(monkeypatch, requests, "read_answer"), []
    take_lock = publish.scene_transaction
    monkeypatch.setattr(publish, "scene_transaction", lambda *given: locked.append(len(read)) or take_lock(*given))
    table.publish('[pedir todos, Astucia + Compostura, "{}"]')
    assert locked == [len(read)] == [2 * 50]


def test_the_tracker_plays_each_declaration_a_few_times_and_not_once_for_each_target(monkeypatch):
    table = big_scenes.BigScene("wod", players=6, foes=6)
    table.fight(declared=True)
    steps = counting(monkeypatch, play, "_step")
    table.ask("tracker", "fighter-intent", 12)
    assert 12 <= len(steps) <= 4 * 12


def test_a_preview_reads_each_answer_once_and_lists_the_odds_of_so_many(monkeypatch):
    table = big_scenes.BigScene("hitos", players=5, foes=0)
    read = counting(monkeypatch, requests, "read_answer")
    page = table.preview('[pedir todos, terror horror, "{}"]', "Pj00", 50).text
    assert len(read) == 5 * 50
    assert (page.count("<small>Pj"), page.count("de hasta 200 tiradas")) == (200, 10)
