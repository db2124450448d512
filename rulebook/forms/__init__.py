"""The GM's forms, one for each kind of entry."""

from rulebook.forms.base import Choices, EntryForm
from rulebook.forms.creatures import CreatureForm
from rulebook.forms.kinds import ConditionForm, ItemForm, PowerForm, TableForm

FORMS: dict[str, type[EntryForm]] = {
    "conditions": ConditionForm,
    "powers": PowerForm,
    "items": ItemForm,
    "tables": TableForm,
    "creatures": CreatureForm,
}

__all__ = ["FORMS", "Choices", "EntryForm"]
