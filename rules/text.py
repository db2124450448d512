"""Text as people type it, made comparable."""

import unicodedata
from functools import lru_cache

QUOTES = '"“”«»„'
_INVISIBLE = str.maketrans(dict.fromkeys("\u200b\ufeff\u00ad\x00"))
_PLAIN = str.maketrans(dict.fromkeys("−–—‑", "-") | dict.fromkeys(QUOTES, '"') | {"’": "'"})


def composed(text: str) -> str:
    """Composed accents and single spaces, with nothing invisible. Dashes and quotes stay."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def tidy(text: str) -> str:
    """One kind of minus, quote and space. Case and accents stay."""
    return composed(text).translate(_PLAIN)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The key that names are compared by: tidy, with no case or accents."""
    letters = unicodedata.normalize("NFKD", tidy(text).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
