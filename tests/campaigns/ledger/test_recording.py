import pytest
from django.core.management import CommandError, call_command
from django.db import models

from campaigns.ledger.models import Change, Event
from campaigns.ledger.recording import UnrecordedWrite, editing
from campaigns.ledger.voiding import dependents
from characters.models import Character, Language, Offer
from tests.audit import discrepancies
from tests.table import Table


def edit(table):
    return editing(table.campaign, table.stage.gm)


def raise_xp(character):
    character.xp += 1
    character.save()


@pytest.mark.parametrize(
    "write",
    [
        raise_xp,
        lambda ana: ana.languages.create(name="griego"),
        lambda ana: ana.languages.all().delete(),
        lambda ana: ana.languages.update(name="griego"),
        lambda ana: Language.objects.bulk_create([Language(character=ana, name="griego")]),
    ],
)
def test_game_state_cannot_be_written_outside_an_event(table, write):
    with pytest.raises(UnrecordedWrite):
        write(table["Ana"])
    assert list(discrepancies()) == []


def test_a_stale_copy_undoes_nothing(table):
    stale = table["Ana"]
    with edit(table):
        raise_xp(table["Ana"])
    stale.gm_notes = "Mías"
    stale.save()
    assert (table["Ana"].xp, table["Ana"].gm_notes) == (1, "Mías")


def test_an_event_that_fails_leaves_nothing(table):
    def fail():
        with edit(table):
            raise_xp(table["Ana"])
            raise ZeroDivisionError

    events = Event.objects.count()
    with pytest.raises(ZeroDivisionError):
        fail()
    assert (table["Ana"].xp, Event.objects.count()) == (0, events)


def test_json_changed_in_place_is_recorded(table):
    with edit(table) as event:
        offer = Offer.objects.create(event=event, heading={"n": 1})
        offer.heading["n"] = 2
        offer.save()
    created, changed = event.changes.order_by("pk")
    assert (created.after["heading"], changed.before, changed.after) == ({"n": 1}, {"n": 1}, {"n": 2})


@pytest.mark.parametrize(
    ("tags", "built_on_the_first"),
    [
        pytest.param("[px Ana, +1] [px Luis, +1] [daño Ana, 1 letal] [px Ana, +1]", [3], id="the same field"),
        pytest.param("[px Ana, +1] [px Ana y Luis, +1] [px Luis, +1]", [1, 2], id="at one remove"),
        pytest.param("[daño Ana, 1 letal] [hospital Ana]", [1], id="a track counts as one"),
        pytest.param("[combate Ana y Luis] [turno] [combate fin]", [1, 2], id="rows that it created"),
    ],
)
def test_what_builds_on_an_event(table, tags, built_on_the_first):
    table.post("GM", tags)
    events = list(table.events)
    assert dependents(events[0]) == [events[index] for index in built_on_the_first]


def test_a_new_fight_builds_on_the_end_of_the_last(table):
    table.post("GM", "[combate Ana y Luis] [combate fin] [combate Matón]")
    _, end, again = table.events
    assert dependents(end) == [again]


@pytest.mark.parametrize(
    ("tamper", "found"),
    [
        (lambda: models.QuerySet(Character).update(xp=9), "xp is 9, and the ledger says"),
        (lambda: models.QuerySet(Language).delete(), "in the ledger but not in the database"),
        (lambda: Change.objects.filter(model="characters.language").delete(), "in the database but not in the ledger"),
        (lambda: Change.objects.filter(field="xp").update(before=5), "does not follow"),
    ],
)
def test_the_audit_finds_what_went_round_the_ledger(table, tamper, found):
    table.post("GM", "[px Ana, +1]")
    tamper()
    assert found in next(discrepancies())


def test_the_command_says_whether_it_adds_up(transactional_db, capsys):
    Table()
    call_command("check_ledger")
    assert "adds up" in capsys.readouterr().out
    models.QuerySet(Character).filter(name="Ana").update(xp=9)
    with pytest.raises(CommandError, match="Differences: 1"):
        call_command("check_ledger")
    assert "xp is 9" in capsys.readouterr().out
