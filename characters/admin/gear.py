"""The lists of a campaign's own weapons and armour."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.admin.forms import DistinctRows
from campaigns.admin.pages import Rows
from campaigns.text_lists import join_names


class _GearFormSet(DistinctRows):
    named_elsewhere = True

    def clean(self) -> None:
        super().clean()
        said = _("“%(name)s” cannot be removed while it is on a sheet: %(who)s.")
        refusals = [
            said % {"name": form.initial["name"], "who": join_names(dict.fromkeys(row.character.name for row in rows))}
            for form in self.deleted_rows
            if form.instance.pk and (rows := form.instance.dependent_rows())
        ]
        if refusals:
            raise ValidationError(refusals)


class GearRows(Rows):
    formset = _GearFormSet
