from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import override

from campaigns.ledger.models import Event
from characters.actions import experience
from characters.actions.edit import sheet_edit
from posts.history.entries import entries
from tests.characters.making import approve, begin, fill, send
from tests.table import Table
from tests.transfer.archive.saga import changed, exported, gm_of, imported

ENGLISH = ["Made with the guide", "Approved", "Experience spent"]
SPANISH = ["Creación guiada", "Ficha aprobada", "Experiencia gastada"]
TYPED = ["Approved", "Experiencia gastada"]


@pytest.fixture
def campaign(db):
    """An edit for each of Candil's reasons, then two for which the GM typed the same words."""
    table = Table("wod", {"Ana": {"xp": 30}})
    marta = fill(table, begin(table))
    send(table, marta, anyway=True)
    approve(table, marta, anyway=True)
    experience.approve(table.viewer("GM"), experience.ask(table.viewer("Ana"), table["Ana"], "skill:stealth"))
    for words in TYPED:
        with sheet_edit(table["Ana"], table.stage.gm, words) as edit:
            edit.character.xp -= 1
            edit.character.save()
    return table.campaign


def assert_each_reads_their_own_language(campaign):
    for language, reasons in (("en", ENGLISH), ("es", SPANISH)):
        with override(language):
            history = entries(gm_of(campaign), list(campaign.events.order_by("pk")))
            assert [item.reason for item in history if item.reason] == [*reasons, *TYPED]


def test_candils_reasons_are_translated_and_the_gms_are_not(campaign):
    assert_each_reads_their_own_language(campaign)
    assert_each_reads_their_own_language(imported(exported(campaign)))


@pytest.mark.parametrize("texts", [ENGLISH, SPANISH])
def test_the_migration_turns_stored_text_into_codes(campaign, texts):
    for code, text in zip(Event.Reason.values, texts, strict=True):
        assert campaign.events.filter(reason_code=code).update(reason_code="", text=text) == 1
    apps = MigrationLoader(connection).project_state(("characters", "0005_reason_codes")).apps
    import_module("characters.migrations.0005_reason_codes").to_codes(apps, None)
    assert_each_reads_their_own_language(campaign)


@pytest.mark.parametrize("texts", [ENGLISH, SPANISH])
def test_an_archive_that_holds_the_text_gets_codes(campaign, texts):
    def as_first_released(rows):
        for row in rows:
            row["text"] = dict(zip(Event.Reason.values, texts, strict=True)).get(row.pop("reason_code"), row["text"])

    assert_each_reads_their_own_language(imported(changed(exported(campaign), "events", as_first_released)))
