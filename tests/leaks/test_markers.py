import pytest

from tests.leaks import plot
from tests.leaks.routes import addresses, client_of, fetch


def planted(system):
    table = plot.open_table(system)
    plot.plant_quiet_secrets(table)
    plot.plant_secrets_in_public(table)
    return table


def markers_found(table, user, ways, every_key=False):
    client, found = client_of(user), {}
    for address in addresses(table, every_key=every_key):
        for way in ways:
            status, text = fetch(client, address, **way)
            assert status < 500
            found |= dict.fromkeys(plot.markers_in(text), address)
    return found


WHOLE_AND_FRAGMENT = [{}, {"fragment": True}]


@pytest.mark.parametrize(
    "reader",
    [
        "anonymous",
        pytest.param("outsider", marks=pytest.mark.slow),
        "spectator",
        "the other player",
        pytest.param("a removed player", marks=pytest.mark.slow),
        pytest.param("another campaign's GM", marks=pytest.mark.slow),
        pytest.param("an applicant", marks=pytest.mark.slow),
    ],
)
def test_no_route_gives_a_secret_away(db, reader):
    table = planted("wod")
    assert markers_found(table, plot.readers_of(table)[reader], WHOLE_AND_FRAGMENT) == {}


@pytest.mark.parametrize(
    ("system", "method"),
    [
        ("hitos", "get"),
        ("wod", "post"),
        pytest.param("wod", "get", marks=pytest.mark.slow),
        pytest.param("custom", "get", marks=pytest.mark.slow),
    ],
)
def test_nor_does_any_key_in_any_route_to_the_other_player(db, system, method):
    table = planted(system)
    assert markers_found(table, table.user("Luis"), [{"method": method}], every_key=True) == {}


@pytest.mark.parametrize(
    ("system", "unplanted"),
    [("wod", {"zqxaspect", "zqxcause"}), pytest.param("hitos", {"zqxtask"}, marks=pytest.mark.slow)],
)
def test_the_same_walk_finds_every_marker_for_the_gm(db, system, unplanted):
    table, wanted = planted(system), plot.MARKERS - unplanted
    found = markers_found(table, table.user("GM"), [{}])
    if found.keys() != wanted:  # some lie behind a key that the spread left out
        found |= markers_found(table, table.user("GM"), [{}], every_key=True)
    assert found.keys() == wanted
