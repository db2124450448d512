"""The game systems that a campaign may choose. Each package exports its `SYSTEM`."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from rules.system import System

PACKAGES = {"wod": "rules.wod", "hitos": "rules.hitos"}


class _Systems(Mapping[str, System]):
    def __getitem__(self, key: str) -> System:
        system: System = import_module(PACKAGES[key]).SYSTEM
        return system

    def __iter__(self) -> Iterator[str]:
        return iter(PACKAGES)

    def __len__(self) -> int:
        return len(PACKAGES)


SYSTEMS: Mapping[str, System] = _Systems()
