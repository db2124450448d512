from collections.abc import Iterable, Mapping
from typing import Any


def keep_only(related: Any, wanted: Iterable[Mapping[str, Any]], **shared: Any) -> None:
    """Make a character's related rows be these. Those that are right already stay, and add nothing to its history."""
    missing = list(wanted)
    for row in related.filter(**shared):
        same = next((values for values in missing if all(getattr(row, k) == v for k, v in values.items())), None)
        if same is None:
            row.delete()
        else:
            missing.remove(same)
    for values in missing:
        related.create(**values, **shared)
