"""Merging an admin form with changes made since it was opened, like `core.edit_forms` but with inline rows."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.forms.models import BaseInlineFormSet
from django.http import QueryDict
from django.utils.translation import gettext as _

from core.edit_forms import Value, digest, in_words, plain
from core.fields import primary_key
from core.text import capfirst

SHOWN = "_shown"

FormSet = BaseInlineFormSet  # type: ignore[type-arg]


def shown(form: forms.BaseModelForm[Any], formsets: Sequence[FormSet]) -> str:
    """A digest of each value on the page, as JSON for its hidden field."""
    rows = (form, *(row for formset in formsets for row in _stored_rows(formset)))
    digests = {_row_key(row.prefix, row.instance.pk): _digests(_initial(row)) for row in rows}
    return json.dumps(digests, separators=(",", ":"))


class Rebased(QueryDict):
    """The POST data merged with the stored values, as if the GM had opened the page just now."""

    conflicts: list[str]
    # The message for each conflicting input, by its name.
    conflicting: dict[str, str]

    @classmethod
    def of(cls, sent: QueryDict, form: forms.BaseModelForm[Any], formsets: Sequence[FormSet]) -> "Rebased":
        """`form` and `formsets` are unbound, and were read under the campaign's lock."""
        data = cls(mutable=True)
        data.conflicts, data.conflicting = [], {}
        then = _read_digests(sent.get(SHOWN, ""))
        data._merge(form, _sent(form, sent, None), then.get(_row_key(None, form.instance.pk)))
        for field in form.hidden_fields():
            data[field.html_name] = sent.get(field.html_name, "")
        for formset in formsets:
            data._merge_rows(formset, sent, then)
        if "_continue" in sent:
            data["_continue"] = "on"
        return data

    def _merge(self, row: forms.BaseModelForm[Any], mine: dict[str, Value], then: dict[str, str] | None) -> None:
        values = _initial(row)
        then = then or _digests(values)
        for name, now in values.items():
            if digest(mine[name]) == then.get(name, digest(mine[name])):
                continue
            if now != mine[name] and digest(now) != then[name]:
                said = _("While you were editing, it became: %(value)s.") % {"value": in_words(row.fields[name], now)}
                self.conflicting[_input(row.prefix, name)] = said
                self.conflicts.append(f"{row.instance} · {capfirst(row[name].label)}. {said}")
            values[name] = mine[name]
        self._put(row.prefix, values)

    def _merge_rows(self, formset: FormSet, sent: QueryDict, then: dict[str, dict[str, str]]) -> None:
        blank, pk_name = formset.empty_form, primary_key(formset.model).name
        prefixes = [_input(formset.prefix, index) for index in range(_count(formset, sent))]
        by_pk = {pk: prefix for prefix in prefixes if (pk := sent.get(f"{prefix}-{pk_name}"))}
        for row in _stored_rows(formset):
            self[_input(row.prefix, pk_name)] = str(row.instance.pk)
            if (prefix := by_pk.pop(str(row.instance.pk), None)) is None:
                self._put(row.prefix, _initial(row))
                continue
            before = then.get(_row_key(prefix, row.instance.pk))
            self._merge(row, _sent(row, sent, prefix), before)
            if f"{prefix}-DELETE" in sent:
                self[_input(row.prefix, "DELETE")] = "on"
                if before and before != _digests(_initial(row)):
                    self.conflicts.append(_("“%(row)s”, which you are removing, has changed.") % {"row": row.instance})

        # Ids that are no longer among the rows never reach the database: at most, their values make a new row.
        gone = {prefix: then.get(_row_key(prefix, pk)) for pk, prefix in by_pk.items()}
        total = formset.initial_form_count()
        for prefix in prefixes if formset.extra else ():
            if f"{prefix}-DELETE" in sent or (sent.get(f"{prefix}-{pk_name}") and not gone.get(prefix)):
                continue
            mine = _sent(blank, sent, prefix)
            if prefix in gone:
                if _digests(mine) == gone[prefix]:
                    continue
                said = _("A row that you changed has been removed. Saving adds it again.")
                self.conflicts.append(f"{capfirst(formset.model._meta.verbose_name_plural)}. {said}")
            elif mine == _initial(blank):
                continue
            self._put(_input(formset.prefix, total), mine)
            total += 1
        self[_input(formset.prefix, "INITIAL_FORMS")] = str(formset.initial_form_count())
        if formset.extra and total < formset.max_num:
            self._put(_input(formset.prefix, total), _initial(blank))
            total += 1
        self[_input(formset.prefix, "TOTAL_FORMS")] = str(total)

    def _put(self, prefix: str | None, values: dict[str, Value]) -> None:
        for name, value in values.items():
            self.setlist(_input(prefix, name), value if isinstance(value, list) else [value])


def _stored_rows(formset: FormSet) -> list[Any]:
    return formset.forms[: formset.initial_form_count()]


def _input(prefix: str | None, name: str | int) -> str:
    return f"{prefix}-{name}" if prefix else str(name)


def _row_key(prefix: str | None, pk: object) -> str:
    """A row's place in its list may change; its id does not."""
    return f"{(prefix or '').rpartition('-')[0]}:{pk}"


def _count(formset: FormSet, sent: QueryDict) -> int:
    said = sent.get(_input(formset.prefix, "TOTAL_FORMS"), "")
    return min(int(said[:6]), formset.absolute_max) if said.isdecimal() else 0


def _fields(row: forms.BaseModelForm[Any]) -> Iterator[forms.BoundField]:
    """The form's visible fields, without DELETE and uploads."""
    for field in row.visible_fields():
        if field.name != "DELETE" and not isinstance(field.field, forms.FileField):
            yield field


def _initial(row: forms.BaseModelForm[Any]) -> dict[str, Value]:
    return {field.name: plain(field.field, field.value()) for field in _fields(row)}


def _sent(row: forms.BaseModelForm[Any], sent: QueryDict, prefix: str | None) -> dict[str, Value]:
    return {
        field.name: plain(field.field, field.field.widget.value_from_datadict(sent, {}, _input(prefix, field.name)))  # type: ignore[arg-type]
        for field in _fields(row)
    }


def _digests(values: dict[str, Value]) -> dict[str, str]:
    return {name: digest(value) for name, value in values.items()}


def _read_digests(text: str) -> dict[str, dict[str, str]]:
    try:
        return {key: dict(row) for key, row in json.loads(text).items()}
    except (ValueError, TypeError, AttributeError):
        return {}
