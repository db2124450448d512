"""Which column holds what, and which may say who reads a post."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.text import fold
from transfer.past_posts.rows import GM_ONLY, NARRATORS, names_in

IGNORE = "ignore"
ROLES = {
    "scene": _("scene"),
    "date": _("date"),
    "time": pgettext_lazy("a column", "time of day"),
    "character": _("character"),
    "text": _("text"),
    "to": pgettext_lazy("a column", "who reads it, or whether it is private"),
    "public": pgettext_lazy("a column", "whether it is public"),
    IGNORE: pgettext_lazy("a column", "nothing to import"),
}
REQUIRED = ("scene", "date", "character", "text")
# Any number of columns may have these roles.
PRIVACY = ("to", "public")

# What each column may be called, the likeliest first: beside "character", "author" is the player.
_TITLES = {
    "scene": "escena, scene, hilo, thread, tema, topic, canal, channel, capitulo, chapter, titulo, title, post subject",
    "date": "fecha, date, fecha hora, date time, datetime, timestamp, created, post time, publicado, posted, dia, day, "
    "cuando, when",
    "character": "personaje, character, pj, speaker, nombre, name, autor, author, username, usuario, user, poster, "
    "post username, quien, who",
    "text": "texto, text, mensaje, message, contenido, content, cuerpo, body, raw, post raw, post, cooked",
    "time": "hora, time",
    "to": "destinatarios, destinatario, destinatarias, destinataria, addressees, addressee, recipients, recipient, "
    "para, to, solo para, only for, visible para, visible to, visible por, privado, privada, private, es privado, "
    "is private, mensaje privado, private message, privado para, private to, secreto, secret, susurro, susurro a, "
    "whisper, whisper to, lectores, readers, is pm, archetype",
    "public": "publico, public, post visibility",
}
_SPELLINGS = {name: (role, rank) for role, names in _TITLES.items() for rank, name in enumerate(names.split(", "))}
_SMALL_WORDS = {"de", "del", "la", "el", "y", "of", "the", "and", "at"}
_ABOUT_READERS = re.compile(
    r"destin|recipi|address(?:ee|ed)|priva|secret|susurr|whisper|ocult|hidden|visib|lector|reader|audien|acces|confiden"
    r"|restri|dirigid|receptor|receiver|publico\b|public\b|borrado|deleted"
    r"|\b(?:para|to|solo|only|cc|bcc|pm|mp|dm|ve|ven|ver|lee|leen|sees?|seen|reads?)\b"
)
_REMARK = re.compile(
    r"(?:(?:priva\w+|secret\w*|susurro|whisper|solo|only|para|to|for|a|el|la|the|lo|ve|lee):? ){1,5}(?P<names>.+)"
)
# These name people, but as the writers of a post.
_WRITERS = re.compile(r"jugador|player|autor|author|usuario|user|cuenta|account|escrit|writ")

_EVERYONE = {"", "todos", "todas", "all", "everyone", "publico", "publica", "public", "regular", "-", "—"}
_NO = {"no", "n", "false", "falso", "f", "0", "n/a"}
_YES = {"si", "s", "yes", "y", "true", "verdadero", "t", "1", "x", "✓", "✔"}
_PRIVATE = {"privado", "privada", "private", "private_message", "secreto", "secret", "susurro", "whisper", "oculto"}


def words_of(title: str) -> list[str]:
    spaced = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title))
    return [word for word in re.findall(r"[^\W_]+", spaced) if word not in _SMALL_WORDS]


def _guess(title: str) -> tuple[str, int] | None:
    """A title's role, and its rank among those that could have it."""
    words = words_of(title.partition("(")[0])
    if whole := _SPELLINGS.get(" ".join(words)) or _SPELLINGS.get("".join(words)):
        return whole
    known = [_SPELLINGS[word] for word in words if word in _SPELLINGS]
    # "Post date" and "Nombre del personaje" are matched by one of their words. "Post id" must not match.
    if len(words) != 2 or not known or "id" in words:
        return None
    role, rank = min(known, key=lambda one: one[1])
    if role != "to" and _ABOUT_READERS.search(" ".join(words)):
        return None
    return (role, 100) if rank < 2 or (role == "scene" and len(known) == 2) else None


def roles_of(titles: Sequence[str], said: Mapping[str, str]) -> list[str]:
    """Each column's role, or "". What the GM has `said` of a title comes first."""
    said = {fold(title): role for title, role in said.items()}
    guesses = [
        (said[fold(title)], -1) if fold(title) in said else _guess(title) if len(title) < 60 else None
        for title in titles
    ]
    roles = [""] * len(titles)
    for _rank, at, role in sorted((guess[1], at, guess[0]) for at, guess in enumerate(guesses) if guess):
        if role in (*PRIVACY, IGNORE) or role not in roles:
            roles[at] = role
    return roles


def looks_like_readers(title: str, cells: Iterable[tuple[str, str]], names: Collection[str]) -> bool:
    """Whether a left-out column may say who reads each post. Each cell comes with its row's speaker."""
    filled = [(fold(cell), fold(speaker)) for cell, speaker in cells if cell]
    words = " ".join(words_of(title))
    if not filled or _ABOUT_READERS.search(words):
        return bool(filled)
    if any(cell in _PRIVATE or _says_readers(cell, names) for cell, _speaker in filled):
        return True
    if _WRITERS.search(words) or all(cell == speaker for cell, speaker in filled):
        return False
    lists = [set(names_in(cell)) for cell, _speaker in filled if cell not in _EVERYONE]
    naming = sum(any(name in names or name in NARRATORS for name in listed) for listed in lists)
    return naming > 0 and 2 * naming >= len(lists)


def _says_readers(cell: str, names: Collection[str]) -> bool:
    """Whether it is a remark such as "solo para Ana"."""
    found = _REMARK.fullmatch(cell.strip("()[]. "))
    return bool(found and any(name in names or name in NARRATORS for name in names_in(found["names"])))


def readers_from(signs: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    """The lists of readers that a row's cells give, each with its column's role. The stricter sign wins."""
    lists, private = [], False
    for role, cell in signs:
        word = fold(cell).removesuffix(".")
        if role == "public":
            private |= word not in _YES | _EVERYONE - {"", "-", "—"}
        elif word in _YES | _PRIVATE:
            private = True
        elif word not in _EVERYONE | _NO:
            lists.append(cell)
    return tuple(lists) or ((GM_ONLY,) if private else ())
