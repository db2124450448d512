from django.apps import apps

from campaigns.ledger.tracked import Tracked
from transfer.archive.tables import BY_LABEL, LEFT_OUT, TABLES


def test_every_model_is_archived_or_left_out_for_a_reason():
    models = [model._meta for model in apps.get_models(include_auto_created=True)]
    known = BY_LABEL.keys() | LEFT_OUT.keys()
    forgotten = [meta.label_lower for meta in models if known.isdisjoint({meta.label_lower, meta.app_label})]
    assert forgotten == [], "Add these to transfer/archive/tables.py."
    assert LEFT_OUT.keys() <= {name for meta in models for name in (meta.label_lower, meta.app_label)}


def test_all_game_state_is_archived_since_the_ledger_speaks_of_it():
    assert {model._meta.label_lower for model in apps.get_models() if issubclass(model, Tracked)} <= BY_LABEL.keys()


def test_a_row_comes_after_the_rows_that_it_needs():
    for at, table in enumerate(TABLES):
        for name, column in table.columns.items():
            if column.is_relation:
                assert table.target(name).numbered
                assert column.null or table.target(name) in TABLES[:at], f"{table.name}.{name}"


def test_no_column_is_unique_across_a_site():
    """The same archive may be imported twice, or beside its original."""
    columns = [(table.name, column) for table in TABLES for column in table.columns.values()]
    assert [(name, one.name) for name, one in columns if one.unique and not (one.primary_key or one.is_relation)] == []
