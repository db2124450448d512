import re

from posts.markup import parse
from rules.text import fold


class FewVerbs:
    def opens(self, inside):
        return bool(re.match(r"(tirada|roll|ataque|dano|turno)\b", fold(inside)))

    def nearly(self, inside):
        return "tirada" if fold(inside).startswith("tirda") else None


VERBS = FewVerbs()


def written(text):
    return parse(text, VERBS)
