"""A post taken apart. Plain strings in the tree are prose, still in Markdown."""

from dataclasses import dataclass, field
from typing import Literal, Protocol

Span = tuple[int, int]
SecretKind = Literal["private", "notice", "language"]


class Verbs(Protocol):
    def opens(self, inside: str) -> bool:
        """Whether a bracket's content starts with a verb."""

    def nearly(self, inside: str) -> str | None:
        """The verb that its first word is one typo from."""


@dataclass(frozen=True)
class Tag:
    slot: str
    text: str
    span: Span
    passage: str | None
    # It has a clause such as "oculta", so it must never be shown as text.
    hidden: bool = False
    # It is written like [Tiempo: lluvioso], which is prose unless it can be read as a tag.
    labelled: bool = False


@dataclass(frozen=True)
class Run:
    """A stretch of prose between two pieces of markup."""

    start: int
    end: int
    passage: str | None
    takes_tags: bool


@dataclass(frozen=True)
class Passage:
    slot: str
    kind: SecretKind
    argument: str
    span: Span
    parent: str | None


@dataclass(frozen=True)
class Reference:
    slot: str
    key: str
    span: Span
    passage: str | None
    quoted: bool


@dataclass(frozen=True)
class Verbatim:
    """Text in which Markdown must see nothing."""

    text: str


@dataclass(frozen=True)
class Code:
    text: str
    fenced: bool = False


@dataclass(frozen=True)
class Picture:
    address: str
    description: str = ""


@dataclass(frozen=True, eq=False)
class Style:
    """Where bold, a link or the like begins. With no element it is dropped, as colours are."""

    element: str = ""
    address: str = ""


@dataclass(frozen=True)
class StyleEnd:
    style: Style


@dataclass(eq=False)
class Box:
    """The post, or a block in it. Each box goes through Markdown on its own."""

    kind: str
    argument: str = ""
    # The opener, and where the closer ends. Boxes made by ">" or "[*]" have neither.
    span: Span | None = None
    end: int = 0
    # Only a secret passage has a slot.
    slot: str | None = None
    children: list["Node"] = field(default_factory=list)


Node = str | Verbatim | Code | Picture | Style | StyleEnd | Tag | Reference | Box
