"""Finding the value that keeps a table from being read. msgspec says so only in English, and leaves out the keys."""

from collections.abc import Iterator
from typing import Annotated, Any, get_args, get_origin

import msgspec
from msgspec import inspect

from rules.refusals import Refusal, refusal


def mistake_in(value: Any, shape: Any, place: str) -> Refusal:
    """For a value that does not fit its shape. A place is written as in the file: `check.outcomes[2].is`."""
    kind = inspect.type_info(shape)
    if isinstance(kind, inspect.StructType) and isinstance(value, dict):
        keys = tuple(field.encode_name for field in kind.fields)
        if unknown := [key for key in value if key not in keys]:
            return refusal("shape.unknown_key", place=place, typed=unknown[0], keys=keys)
        if missing := [field.encode_name for field in kind.fields if field.required and field.encode_name not in value]:
            return refusal("shape.missing_key", place=place, key=missing[0])
    if isinstance(kind, inspect.DictType) and isinstance(value, dict) and isinstance(kind.key_type, inspect.StrType):
        for key in (key for key in value if not _fits(key, _arguments(shape)[0])):
            return refusal("shape.bad_name", place=place, typed=key[:80], most=kind.key_type.max_length)
    for inner, its_shape, its_place in _parts(value, shape, kind, place):
        if not _fits(inner, its_shape):
            return mistake_in(inner, its_shape, its_place)
    return refusal("shape.wrong", place=place, takes=_wanted(kind))


def _fits(value: Any, shape: Any) -> bool:
    try:
        msgspec.convert(value, shape)
    except msgspec.ValidationError:
        return False
    return True


def _arguments(shape: Any) -> tuple[Any, ...]:
    return get_args(get_args(shape)[0] if get_origin(shape) is Annotated else shape)


def _parts(value: Any, shape: Any, kind: inspect.Type, place: str) -> Iterator[tuple[Any, Any, str]]:
    match kind, value:
        case inspect.StructType(), dict():
            shapes = {field.encode_name: field.type for field in msgspec.structs.fields(shape)}
            yield from ((inner, shapes[key], f"{place}.{key}") for key, inner in value.items())
        case inspect.DictType(), dict():
            yield from ((inner, _arguments(shape)[1], f"{place}.{key}") for key, inner in value.items())
        case inspect.ListType(), list():
            yield from ((inner, _arguments(shape)[0], f"{place}[{number}]") for number, inner in enumerate(value, 1))


def _wanted(kind: inspect.Type) -> Refusal:
    match kind:
        case inspect.UnionType():
            one, *others = (_wanted(one) for one in kind.types if not isinstance(one, inspect.NoneType))
            return refusal("shape.either", one=one, other=others[0]) if others else one
        case inspect.IntType():
            return refusal("shape.number", least=kind.ge, most=kind.le)
        case inspect.StrType():
            return refusal("shape.text", least=kind.min_length or 0, most=kind.max_length)
        case inspect.BoolType():
            return refusal("shape.flag")
        case inspect.LiteralType():
            return refusal("shape.one_of", words=tuple(f'"{word}"' for word in kind.values))
        case inspect.EnumType():
            return refusal("shape.one_of", words=tuple(f'"{word.value}"' for word in kind.cls))
        case inspect.ListType():
            return refusal("shape.list.up_to", most=kind.max_length) if kind.max_length else refusal("shape.list")
        case inspect.DictType() if kind.max_length:
            return refusal("shape.table.up_to", most=kind.max_length)
    return refusal("shape.table")
