"""Text as people type it, made comparable."""

import unicodedata
from functools import lru_cache

QUOTES = '"“”«»„'
_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "‑": "-", "’": "'", "\u200b": None, "\ufeff": None, "\u00ad": None}
    | dict.fromkeys(QUOTES, '"')
)


def tidy(text: str) -> str:
    """One kind of minus, quote and space. Case and accents stay."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_PLAIN).split())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The key that names are compared by: tidy, with no case or accents."""
    letters = unicodedata.normalize("NFKD", tidy(text).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
