"""A post is read with the verbs that there were when it was published, so that a new one never changes its prose."""

from dataclasses import replace
from functools import lru_cache

from rules.tags.verbs import Verb

# The words that each edition made verbs of. After a release, the next new word starts another edition.
ADDED = {
    2: {
        *("usar", "use", "estado", "condition", "tabla", "table", "aparecer", "spawn"),
        *("dar", "give", "dejar", "drop", "guardar", "stash", "coger", "take", "entregar", "deliver"),
        *("mover", "move", "moverse", "muevo", "mueve", "colocar", "place", "ask"),
        *("hechizo", "cast", "transformar", "transform"),
    },
}
EDITION = max(ADDED)


@lru_cache(maxsize=32)
def verbs_of(verbs: tuple[Verb, ...], edition: int) -> tuple[Verb, ...]:
    """An earlier edition's are only for telling tags from prose."""
    later = {word for number, words in ADDED.items() if number > edition for word in words}
    if not later:
        return verbs
    return tuple(
        replace(verb, words=replace(verb.words, also=tuple(word for word in verb.words.also if word not in later)))
        for verb in verbs
        if verb.words.es not in later
    )
