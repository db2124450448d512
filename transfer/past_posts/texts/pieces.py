"""What the dialects share: code that must stay as typed, pictures and attachments."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from urllib.parse import quote

from django.utils.translation import gettext as _

from posts import markup

_MARK = re.compile("\0(\\d+)\0")
_RAISED = str.maketrans("0123456789+-=()nioa", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱºª")
_LOWERED = str.maketrans("0123456789+-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎")


@dataclass
class Workbench:
    """One post's conversion."""

    # The folded names of the characters. An unknown code that names one may have hidden something.
    names: Collection[str] = ()
    # From a path in the text to the address of that picture, if it came with the files.
    find_picture: Callable[[str], str | None] = lambda path: None
    unknown_codes: set[str] = field(default_factory=set)
    finished: list[str] = field(default_factory=list)

    def keep(self, text: str) -> str:
        """A mark that stands for finished text, so that no later rule changes it."""
        self.finished.append(self.restore(text))
        return f"\0{len(self.finished) - 1}\0"

    def restore(self, text: str) -> str:
        return _MARK.sub(lambda found: self.finished[int(found[1])], text)

    def code(self, text: str, *, block: bool) -> str:
        text = self.restore(text).strip("\n")
        ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
        return self.keep(f"\n{ticks}``\n{text}\n{ticks}``\n" if block else f"`{ticks} {text} {ticks}`")

    def picture(self, address: str, words: str = "") -> str:
        if is_remote(address):
            return self.keep(f"![{_label(words)}]({_address(address)})")
        return self.attachment(words, address)

    def attachment(self, name: str, address: str) -> str:
        """A link if it is on another site, the picture if it came along, and otherwise a note."""
        name = name or re.split(r"[/\\]", address)[-1]
        if is_remote(address):
            label = _label(name) or _("attachment")
            return self.keep(f"[{label}]({_address(address)})")
        if here := self.find_picture(address):
            return self.keep(f"![{_label(name)}]({here})")
        note = _("attachment: %(name)s") % {"name": name} if name and not name.isdecimal() else _("attachment")
        return self.keep(f"[i]({as_typed(note)})[/i]")


def as_typed(text: str) -> str:
    return re.sub(r"[*_]", r"\\\g<0>", markup.escaped(text))


def raised(text: str) -> str:
    return text.translate(_RAISED) if all(ord(letter) in _RAISED for letter in text) else text


def lowered(text: str) -> str:
    return text.translate(_LOWERED) if all(ord(letter) in _LOWERED for letter in text) else text


def is_remote(address: str) -> bool:
    return bool(re.match(r"https?://", address, re.I))


def with_scheme(address: str) -> str:
    """Forums take "example.org/map" for a link."""
    return f"https://{address}" if re.match(r"[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:[/?#]|$)", address, re.I) else address


def _label(words: str) -> str:
    return " ".join(words.replace("[", "(").replace("]", ")").split())


def _address(address: str) -> str:
    return quote(address, safe="/:?#@!$&'*+,;=%~")
