"""Turning the bytes of someone's file into text."""

from collections.abc import Sequence

import chardet

# What editors save. The fewer there are to choose from, the surer the choice is for a short file.
EDITOR_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Excel also has "CSV (Macintosh)" and "CSV (MS-DOS)".
CSV_ENCODINGS = (*EDITOR_ENCODINGS, "mac_roman", "cp850")


def decode(data: bytes, encodings: Sequence[str] = EDITOR_ENCODINGS) -> str:
    """Raises UnicodeError if the bytes are not text in any of the encodings."""
    # All of it is examined, since the first accent may come late.
    found = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) + 1, no_match_encoding=None)
    if found["encoding"] is None:
        raise UnicodeError
    return data.decode(found["encoding"])
