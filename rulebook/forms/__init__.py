"""The GM's forms, one for each kind of entry."""

from rulebook.forms.base import Choices, EntryForm
from rulebook.forms.beings import BeingForm
from rulebook.forms.creatures import CreatureForm
from rulebook.forms.kinds import ConditionForm, ItemForm, PowerForm, TableForm

FORMS: dict[str, type[EntryForm]] = {
    "conditions": ConditionForm,
    "powers": PowerForm,
    "items": ItemForm,
    "tables": TableForm,
    "creatures": CreatureForm,
    "beings": BeingForm,
}

__all__ = ["FORMS", "Choices", "EntryForm"]
