from functools import cache
from typing import Any

from django.db.models import Field, Model


@cache
def stored_fields(model: type[Model]) -> "tuple[Field[Any, Any], ...]":
    """The fields that have a column, in the order that they are declared."""
    fields = model._meta.get_fields()
    return tuple(one for one in fields if isinstance(one, Field) and one.concrete and not one.many_to_many)
