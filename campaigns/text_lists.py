"""Joining names for a sentence: "Ana, Luis and Inés"."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from rules.text import fold

# In Spanish, "y" becomes "e" before the sound of an i: "e Inés", "e Hilario", but "y Hierro".
_SOUNDS_AS_I = re.compile("h?i(?![aeou])")


def join_names(names: Iterable[object]) -> str:
    words, last_word = [str(name) for name in names], _("and")
    if last_word == "y" and words and _SOUNDS_AS_I.match(fold(words[-1])):
        last_word = "e"
    return f"{', '.join(words[:-1])} {last_word} {words[-1]}" if words[1:] else "".join(words)
