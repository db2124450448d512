"""Why a tag or a post cannot go: a code and its parameters, worded elsewhere."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Refusal:
    code: str
    params: dict[str, Any] = field(default_factory=dict)
    # Start and end of the place at fault in the post's text.
    span: tuple[int, int] | None = None


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.code, refusal.params)
        self.refusal = refusal


def refusal(code: str, /, **params: Any) -> Refusal:
    return Refusal(code, params)


def refused(code: str, /, **params: Any) -> Refused:
    return Refused(Refusal(code, params))
