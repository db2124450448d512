"""Text as people type it, made comparable."""

import hashlib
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


def digest_of(text: str, length: int = 16) -> str:
    """Up to 64 hexadecimal digits. Keys and marks that are stored come from this, so its result must not change."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:length]


def one_typo(typed: str, word: str) -> bool:
    """One letter added, dropped or changed, or two swapped."""
    if abs(len(typed) - len(word)) > 1:
        return False
    same = next((at for at, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), min(len(typed), len(word)))
    a, b = typed[same:], word[same:]
    return a != b and (a[1:] == b or a == b[1:] or a[1:] == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:]))
