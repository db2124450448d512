"""Plain text, made fit for a heading or a short space."""

import unicodedata


def capfirst(text: object) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    words = str(text)
    return words[:1].upper() + words[1:]


def truncated(text: object, length: int) -> str:
    """At most `length` characters, of which the last is "…" if any were cut."""
    whole = unicodedata.normalize("NFC", str(text))
    return whole if len(whole) <= length else f"{whole[: length - 1]}…"
