import re
from pathlib import Path

import pytest

from tests.leaks import plot
from tests.leaks.routes import addresses, client_of, fetch

MARKERS = set(re.findall(rf"{plot.MARK}[a-z]+", Path(plot.__file__).read_text(encoding="utf-8")))


def planted(system):
    table = plot.open_table(system)
    plot.plant_quiet_secrets(table)
    plot.plant_secrets_in_public(table)
    return table


def markers_found(table, user, ways):
    client, found = client_of(user), {}
    for address in addresses(table):
        for way in ways:
            status, text = fetch(client, address, **way)
            assert status < 500
            found |= dict.fromkeys(MARKERS.intersection(re.findall(rf"{plot.MARK}[a-z]+", text.lower())), address)
    return found


WHOLE_AND_FRAGMENT = [{}, {"fragment": True}]


@pytest.mark.parametrize(
    ("system", "reader"),
    [
        ("wod", "anonymous"),
        ("wod", "outsider"),
        ("wod", "spectator"),
        ("wod", "the other player"),
        ("wod", "a removed player"),
        ("wod", "another campaign's GM"),
        ("hitos", "the other player"),
    ],
)
def test_no_route_gives_a_secret_away(db, system, reader):
    table = planted(system)
    ways = WHOLE_AND_FRAGMENT + [{"method": "post"}] * (reader == "the other player")
    assert markers_found(table, plot.readers_of(table)[reader], ways) == {}


def test_the_same_walk_finds_every_marker_for_the_gm(db):
    found = set()
    for system in ("wod", "hitos"):
        table = planted(system)
        found |= markers_found(table, table.user("GM"), [{}]).keys()
    assert found == MARKERS
