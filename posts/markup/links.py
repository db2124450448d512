import re

from posts.markup.tree import Node, Picture, Style, StyleEnd, Verbatim

# No address or description holds a bracket, so no tag or passage can end up in an attribute.
_ADDRESS = r"(?>(?:[^\s\[\]()<>]|\([^\s\[\]()<>]*+\))+)"
_TARGET = rf"""\(\s*+<?(?P<address>{_ADDRESS})>?(?:[ \t]++"[^"\[\]\r\n]*+")?\s*+\)"""
_WORDS = r"[^\[\]\r\n]"
PICTURE = re.compile(rf"!\[(?P<words>{_WORDS}*+)\]{_TARGET}")
LINK = re.compile(rf"\[(?P<words>!\[{_WORDS}*+\]\({_ADDRESS}\)|{_WORDS}++)\]{_TARGET}")
FORUM_ADDRESS = re.compile(r"\[(url|img)(?:(?<=img)[= ][^\[\]]*+)?\]\s*+(?P<address>[^\s\[\]]++)\s*+\[/\1\]", re.I)
BARE_ADDRESS = r"<https?://[^\s<>\[\]]++>|\bhttps?://[^\s<>\[\]`\"|«»“”—]++"

_SITE = r"/(?![/\\])"
_LINKABLE = re.compile(rf"(?:https?://[^/\\]|mailto:.|{_SITE})", re.I)
_SHOWABLE = re.compile(rf"(?:https://[^/\\]|{_SITE})", re.I)


def link_address(typed: str) -> str | None:
    address = typed.strip().strip("\"'")
    if address.lower().startswith("www."):
        address = f"https://{address}"
    # Browsers skip control characters, which would turn /<tab>/host into another site.
    return address if _LINKABLE.match(address) and address.isprintable() else None


def link(typed: str, words: str = "") -> list[Node]:
    """Words that lead to an address, or stay as words if it is not allowed."""
    address = link_address(typed)
    if address is None:
        return [Verbatim(words or typed)]
    style = Style("a", address)
    return [style, Verbatim(words or typed), StyleEnd(style)]


def picture(typed: str, description: str = "") -> list[Node]:
    """A picture that we may not show becomes a link to it."""
    address = link_address(typed)
    if address and _SHOWABLE.match(address):
        return [Picture(address, description)]
    return link(typed, description)


def without_trailing_punctuation(address: str) -> str:
    """The sentence's full stop or closing parenthesis is no part of a bare address."""
    trimmed = address.rstrip(".,;:!?…'*_~)")
    if trimmed.count("(") > trimmed.count(")") and address.startswith(")", len(trimmed)):
        return f"{trimmed})"
    return trimmed
