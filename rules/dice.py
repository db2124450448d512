"""Where dice come from. The engine is always handed one of these."""

import secrets
from collections import deque
from collections.abc import Iterable
from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class SystemDice:
    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


class LowDice:
    """Stand-ins for a dry run."""

    used = False

    def roll(self, sides: int) -> int:
        self.used = True
        return 1


class HighDice:
    """Stand-ins for a dry run."""

    def roll(self, sides: int) -> int:
        return sides


class ScriptError(Exception):
    """The script does not hold the dice that were asked for."""


class ScriptedDice:
    """For rehearsals, samples and tests: nothing that a request reaches may use these."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.left = deque(faces)
        self.drawn = 0

    def roll(self, sides: int) -> int:
        if not self.left:
            raise ScriptError(f"more than {self.drawn} dice were drawn")
        face = self.left.popleft()
        self.drawn += 1
        if not 1 <= face <= sides:
            raise ScriptError(f"die {self.drawn} is a d{sides}, which has no {face}")
        return face
