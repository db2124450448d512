from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.brawl import PLAYERS, WILLPOWER, Brawl
from tests.faults.servers import DROPPED

pytestmark = pytest.mark.faults


def test_a_thousand_attacks_from_twenty_devices_over_two_processes(serve):
    brawl = Brawl()
    sites = [serve(CANDIL_RATE_LIMITS="off") for _ in range(2)]

    def play(device, attack, number):
        here, there = sites[number % 2], sites[1 - number % 2]
        if number % 10 == 0:
            with ThreadPoolExecutor(2) as double_click:
                answers = list(double_click.map(lambda site: brawl.send(site, device, attack), sites))
        else:
            answers = [brawl.send(site, device, attack) for site in ([here, there] if number % 10 == 5 else [here])]
        assert {answer.status for answer in answers} == {302}

    wounds = 0
    for _ in range(10):
        brawl.wave(5, play)
        wounds += brawl.check_wounds_and_heal(brawl.attacks[-100:])
    assert wounds > 400
    assert brawl.posts().count() == 1000

    # Each player's four devices reach for her two points at once.
    def spend(device, attack, number):
        assert brawl.send(sites[number % 2], device, attack).status in (200, 302)

    brawl.wave(1, spend, ", voluntad")
    assert sorted(attack.who for attack in brawl.attacks[-20:] if attack.acknowledged) == sorted(PLAYERS * WILLPOWER)
    assert [brawl.table.read(name, "willpower") for name in PLAYERS] == [0] * len(PLAYERS)
    assert brawl.posts().count() == 1000 + len(PLAYERS) * WILLPOWER
    brawl.check_wounds_and_heal(brawl.attacks[-20:])
    brawl.check_acknowledged()
    brawl.check_whole()
    brawl.check_ledger()


def test_a_killed_server_loses_no_acknowledged_post_and_leaves_no_half_of_one(serve):
    brawl = Brawl()
    doomed = serve(CANDIL_RATE_LIMITS="off")

    def play(device, attack, number):
        try:
            assert brawl.send(doomed, device, attack).status == 302
        except DROPPED:
            return
        if sum(bool(attack.acknowledged) for attack in brawl.attacks) >= 25:
            doomed.process.kill()

    brawl.wave(3, play)
    assert doomed.process.wait() == -9
    assert 25 <= brawl.posts().count() < 60
    brawl.check_acknowledged()
    brawl.check_whole()

    # Nobody knows whether theirs got through, so all send them again.
    site, devices = serve(CANDIL_RATE_LIMITS="off"), dict(brawl.devices)
    assert {brawl.send(site, devices[attack.who], attack).status for attack in brawl.attacks} == {302}
    assert brawl.posts().count() == 60
    brawl.check_wounds_and_heal(brawl.attacks)
    brawl.check_acknowledged()
    brawl.check_whole()
    brawl.check_ledger()
