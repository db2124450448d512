"""A frozen sheet's plain fields need no code of their own, so these cover a new one too."""

from dataclasses import replace
from importlib import import_module

import pytest
from django.contrib.admin.utils import flatten_fieldsets

from campaigns.ledger.recording import editing
from characters.adapter import adapter_for
from characters.rehearsal import CastError
from characters.sheets import load_world, store_characters
from characters.storage import plain_values
from tests.table import Table


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_every_field_with_a_column_of_its_name_is_stored_and_loaded(db, system):
    table = Table(system, {"Ana": {}, "Luis": {}})
    ana, model = table["Ana"], adapter_for(table.campaign).sheet_model
    before = load_world(table.campaign, [ana])
    sheet = before[ana.key].sheet

    def another(column, value):
        if column.is_relation:
            return table["Luis"].key
        if column.choices:
            return next(choice for choice, _label in column.choices if choice != value)
        return not value if isinstance(value, bool) else "x" if isinstance(value, str) else (value or 0) + 1

    values = plain_values(sheet)
    changes = {one.name: another(one, values[one.name]) for one in model._meta.fields if one.name in values}
    assert len(changes) >= 3
    with editing(table.campaign, None):
        store_characters(table.campaign, before, before.change(ana.key, **changes))
    assert load_world(table.campaign, [ana])[ana.key].sheet == replace(sheet, **changes)


@pytest.mark.parametrize(("system", "keys"), [("wod", {"prone": True, "aim": 2}), ("hitos", {"unaware": True})])
def test_a_rehearsal_sets_and_expects_a_column_by_its_name(db, system, keys):
    table = Table(system, {"Ana": keys})
    assert {key: table.read("Ana", key) for key in keys} == keys


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"prone": "sí"}, "prone must be true or false"),
        ({"weapons": ["hacha"]}, "weapons must be a table"),
        ({"weapons": {"hacha": {"damage": "2"}}}, "damage must be a whole number"),
        ({"progress": "half"}, "El progreso es una fracción"),
        ({"character": 1}, "unknown key 'character'"),
        ({"virtue": "pereza"}, "unknown key 'pereza'; there are Caridad"),
    ],
)
def test_a_wrong_cast_key_names_its_cause(db, keys, cause):
    with pytest.raises(CastError, match=cause):
        Table("wod", {"Ana": keys})


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_the_gm_can_edit_every_editable_column_of_a_sheet(system):
    scores = import_module(f"characters.{system}.admin").Scores
    editable = {one.name for one in scores.model._meta.fields if one.editable} - {"id", "character"}
    assert editable == set(flatten_fieldsets(scores.fieldsets)), "Add it to a fieldset, or make it editable=False."
