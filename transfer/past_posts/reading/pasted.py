"""A thread copied from a forum's page, or from Discourse's /raw/ address.

Forums differ, but each post comes under a name and a date. The commonest shape of those in the text is taken for the
start of a post, so a date inside the story splits nothing.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, timedelta

from characters.models import NAME_LENGTH
from rules.text import composed, fold
from transfer.past_posts.reading import columns, dates
from transfer.past_posts.rows import GM_ONLY, Found

# How many lines of rank, avatar and counts may stand between a name and its date.
LINES_ABOVE = 8
_SHAPES = {
    "discourse": r"(?P<name>\S+) \| (?P<date>[^|]+) \| #\d+",
    "phpbb": r"(?:(?:unread |nuevo )?(?:post|mensaje)(?: sin leer)? ?)?"
    r"(?:by|por) (?P<name>.+?) (?:»|on|el) (?P<date>.+)",
    "dashed": r"(?P<name>.+?) (?:[—–·•»|-] |\()(?P<date>[^()]+)\)?",
    "below": r"(?:#\d+ )?(?:— |(?:posted|publicado|enviado|escrito|fecha|date)(?: on| el)?:? )?(?P<date>.+?)"
    r"(?: \(?(?:edited|editado)\)?)?(?: #\d+)?",
}
_PATTERNS = {shape: re.compile(pattern, re.I) for shape, pattern in _SHAPES.items()}
_DECORATION = re.compile(r"!\[[^\]]*\]\([^)]*\)|\]\([^)]*\)|\[/?(?:[bius]|url)(?:=[^\]]*)?\]|[*\[]|^#+ ")
_QUOTING = re.compile(r"\b(?:wrote|escribi[oó]|said|dijo|edited|editado|edición)\b|^>", re.I)
_RELATIVE = re.compile(r"^(?:(?P<today>hoy|today)|ayer|yesterday)\b", re.I)
_TIME_ALONE = re.compile(r"(?:at |a las )?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?", re.I)
# What a page has around each post. It is only looked for at a post's edges.
_FURNITURE = re.compile(
    r"|-{10,}|#?\d+|top|arriba|quote|citar|reply|responder|report|reportar|like|me gusta|share|compartir|edit|editar"
    r"|delete|borrar|online|offline|conectado|desconectado|avatar(?: de usuario)?|user avatar|site admin|administrador"
    r"|(?:new |active |well-known )?member|moderator|moderador|(?:(?:gm|player|npc), )?[\d,.]+ (?:posts?|mensajes?)"
    r"|(?:posts|mensajes|joined|registrado|location|ubicacion|contact|contactar|messages|re):.*|cargando editor.*"
)
_READERS = re.compile(
    r"(?:destinatarios?|recipients?|addressees|(?:s[oó]lo|privado|visible) para|(?:private|visible) to|only for)"
    r"\b:? ?(?:el |la |the )?(?P<names>[^:]*):?",
    re.I,
)
# A page shows a secret to its GM under such a line, and nothing marks where it ends.
_SECRET = re.compile(
    r"^\W*(?:(?:mensaje |nota )?(?:privad[oa]|secret[oa])|private(?: message| note)?|secret|whisper(?:ed)?|susurro"
    r"|hidden (?:content|text)|(?:contenido|texto) oculto|tirada oculta)(?:$|:| (?:to|for|para|a)\b)"
    r"|^\W*(?:destinatarios?:|recipients?:|solo para\b|visible (?:to|para)\b|only for\b|not[ea] (?:to|for|para)\b)"
    r"|\bsent a note to\b"
)


@dataclass(frozen=True)
class _Heading:
    shape: str
    name: str
    date: str
    # The lines that it takes.
    start: int
    end: int


def posts_in(text: str, scene: str, suffix: str, today: date) -> list[Found]:
    lines = text.split("\n")
    bare = [composed(_DECORATION.sub("", line)) if len(line) < 1000 else line for line in lines]
    found = [heading for at in range(len(bare)) if (heading := _heading(bare, at, today))]
    if not found:
        return []
    kinds = Counter(map(_kind, found))
    commonest = max(kinds, key=lambda kind: (kind[0] in ("discourse", "phpbb"), kind[1], kinds[kind]))
    headings: list[_Heading] = []
    for heading in (one for one in found if _kind(one) == commonest):
        headings.append(heading if heading.name else _named(heading, bare, headings[-1].end if headings else 0))
    if commonest[0] == "discourse":
        ends = [*(heading.start for heading in headings[1:]), len(lines)]
        bodies = ("\n".join(lines[heading.end : end]).strip() for heading, end in zip(headings, ends, strict=True))
        return [
            Found(f"{heading.start + 1}{suffix}", scene, heading.date, heading.name, re.sub(r"\s*-{20,}$", "", body))
            for heading, body in zip(headings, bodies, strict=True)
        ]
    posts = []
    # A sign of secrecy just above a name could belong to either post, so it counts for both.
    above = [line for line in bare[: headings[0].start] if line][-1:]
    for heading, following in zip(headings, [*headings[1:], None], strict=True):
        start, end, around = _body(bare, heading, following, headings[0])
        body = "\n".join(line.rstrip() for line in lines[start:end])
        to = _readers([*above, *around], bare[start:end])
        posts.append(Found(f"{heading.start + 1}{suffix}", scene, heading.date, heading.name, body, to or None))
        above = bare[start:end][-1:]
    return posts


def _kind(heading: _Heading) -> tuple[str, bool]:
    return heading.shape, ":" in heading.date


def _heading(lines: list[str], at: int, today: date) -> _Heading | None:
    line = lines[at]
    if len(line) > 200 or not re.search(r"\d", line) or _QUOTING.search(line):
        return None
    after = next((later for later in range(at + 1, min(at + 3, len(lines))) if lines[later]), at)
    hour = lines[after] if after > at and _TIME_ALONE.fullmatch(lines[after]) else ""
    for shape, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(line):
            timed = bool(hour) and ":" not in found["date"]
            when = f"{found['date']} {hour}" if timed else found["date"]
            when = _RELATIVE.sub(lambda day: str(today - timedelta(days=0 if day["today"] else 1)), when)
            name = found.groupdict().get("name") or ""
            if dates.is_date(when) and len(name) <= NAME_LENGTH:
                return _Heading(shape, name, when, at, (after if timed else at) + 1)
    return None


def _named(heading: _Heading, lines: list[str], limit: int) -> _Heading:
    """The name is the nearest line above the date that is none of the page's furniture."""
    above = [at for at in range(limit, heading.start) if lines[at]][-LINES_ABOVE:]
    for at in reversed(above):
        if not _FURNITURE.fullmatch(fold(lines[at][:200])) and not _is_secret(lines[at]):
            return replace(heading, name=lines[at], start=at) if len(lines[at]) <= NAME_LENGTH else heading
    return heading


def _body(
    lines: list[str], heading: _Heading, following: _Heading | None, first: _Heading
) -> tuple[int, int, list[str]]:
    """Where a post's own lines start and end, and the page's lines above them."""
    start, end = heading.end, following.start if following else len(lines)
    # phpBB has the next post's author and subject above its heading.
    repeated = {following.name if following else "", *[line for line in lines[: first.start] if line][-1:]}

    def is_furniture(line: str) -> bool:
        return bool(_FURNITURE.fullmatch(fold(line[:200]))) or (heading.shape == "phpbb" and line in repeated)

    while start < end and (is_furniture(lines[start]) or _is_list_of_readers(lines[start])):
        start += 1
    while start < end and is_furniture(lines[end - 1]):
        end -= 1
    return start, end, lines[heading.start : start]


def _is_list_of_readers(line: str) -> bool:
    """Only a line that says so of the whole post. "Private to Ana:" opens a passage, which stays in the text."""
    return bool(re.match(r"(?:destinatarios?|recipients?|addressees):", line, re.I))


def _is_secret(line: str) -> bool:
    return bool(_SECRET.search(fold(line[:200])))


def _readers(around: list[str], body: list[str]) -> tuple[str, ...]:
    signs = [("to", GM_ONLY) for line in body if _is_secret(line)][:1]
    for line in filter(_is_secret, around):
        found = _READERS.fullmatch(line)
        signs.append(("to", found["names"] if found and found["names"] else GM_ONLY))
    return columns.readers_from(signs)
