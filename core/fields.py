"""What the models are made of, from the parts of `_meta` that Django documents."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeAlias

from django.apps import apps
from django.db.models import Field, Model

Column: TypeAlias = "Field[Any, Any]"


def all_models() -> Iterator[type[Model]]:
    """With the tables behind many-to-many fields."""
    for app in apps.get_app_configs():
        yield from app.get_models(include_auto_created=True)


def model_name(model: type[Model]) -> str:
    return model._meta.label_lower.partition(".")[2]


@cache
def stored_fields(model: type[Model]) -> tuple[Column, ...]:
    """The fields that have a column, in the order that they are declared."""
    fields = model._meta.get_fields()
    return tuple(one for one in fields if isinstance(one, Field) and one.concrete and not one.many_to_many)


def primary_key(model: type[Model]) -> Column:
    [field] = model._meta.pk_fields
    return field


def column_name(field: Column) -> str:
    return field.db_column or field.attname


def default_of(field: Column) -> Any:
    return getattr(field.model(), field.attname)


@cache
def declared_with(field: Column) -> dict[str, Any]:
    """The field's keyword arguments, such as a key's `on_delete`."""
    return dict(field.deconstruct()[3])


def values_of(row: Model, *names: str) -> dict[str, Any]:
    """For a form's `initial`: these fields, or else all that are editable. A key gives its id."""
    fields = (one for one in stored_fields(type(row)) if (one.name in names if names else one.editable))
    return {field.name: getattr(row, field.attname) for field in fields}
