"""Results as JSON. A card holds all that it shows, so a changed rule never rewrites history."""

from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any

from rules.refusals import Refusal
from rules.results import Die, Figures, Note, Offer, Outcome, Part, Recap, Ref, Result, Roll, Sight, Veiled
from rules.words import Words

FORMAT = 1

_TYPES: dict[str, Any] = {
    kind.__name__.lower(): kind
    for kind in (Result, Roll, Die, Part, Note, Offer, Figures, Recap, Ref, Words, Refusal, Veiled)
}
_ENUMS: dict[str, Any] = {"outcome": Outcome, "sight": Sight}
# Inputs are kept on the ledger's Roll rows, and a word's synonyms are no part of history.
_LEFT_OUT = ("inputs", "also")


def dump_result(result: Result) -> dict[str, Any]:
    return {"format": FORMAT, **dump(result)}


def load_result(data: Any) -> Result:
    if data["format"] != FORMAT:
        raise ValueError(f"Stored result of format {data['format']}; this Candil reads format {FORMAT}.")
    result: Result = load({key: value for key, value in data.items() if key != "format"})
    return result


def dump(value: Any) -> Any:
    if value is None or type(value) in (str, int, bool):
        return value
    if is_dataclass(value):
        data = {"is": type(value).__name__.lower()}
        for name, default in _defaults(value.__class__):
            item = getattr(value, name)
            if type(item) is not type(default) or item != default:
                data[name] = dump(item)
        return data
    if isinstance(value, tuple | list):
        return [dump(item) for item in value]
    if isinstance(value, dict):
        return {key: dump(item) for key, item in value.items()}
    return value.value if isinstance(value, Enum) else value


def load(data: Any) -> Any:
    if isinstance(data, list):
        return tuple(load(item) for item in data)
    if not isinstance(data, dict):
        return data
    values = {key: load(item) for key, item in data.items() if key != "is"}
    if "is" not in data:
        return values
    return _TYPES[data["is"]](**values | {key: enum(values[key]) for key, enum in _ENUMS.items() if key in values})


@cache
def _defaults(kind: type) -> list[tuple[str, Any]]:
    """The fields that are stored, each with the value that need not be."""
    stored = (field for field in fields(kind) if field.name not in _LEFT_OUT)
    return [(f.name, f.default if f.default_factory is MISSING else f.default_factory()) for f in stored]
