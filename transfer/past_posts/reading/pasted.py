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
PROFILE_LINES = 8
_SHAPES = {
    "discourse": r"(?P<name>\S+) \| (?P<date>[^|]+) \| #\d+",
    "smf": r"« (?:(?:reply|respuesta) #\d+ )?(?:on|en): (?P<date>.+) »",
    "phpbb": r"(?:(?:unread |nuevo )?(?:post|mensaje)(?: sin leer)? ?)?"
    r"(?:by|por) (?P<name>.+?) (?:»|on|el) (?P<date>.+)",
    "forumotion": r"(?:post|mensaje) ?(?:by|por) (?P<name>.+?) "
    r"(?P<date>(?:lun|mar|mi[eé]r?|jue|vie|s[aá]b|dom|mon|tue|wed|thu|fri|sat|sun|hoy|ayer|today|yesterday) .+)",
    # Discord puts a bot's date on a line of its own.
    "dashed": r"(?:(?P<name>.+?)(?: (?-i:APP|BOT))? (?:[—–·•»|-] |\()|— )(?P<date>[^()]+)\)?",
    "below": r"(?:#\d+ )?(?:(?:posted|publicado|enviado|escrito|fecha|date)(?: on| el)?:? )?(?P<date>.+?)(?: #\d+)?",
}
# No story has a line of these shapes.
_SURE_SHAPES = ("discourse", "smf", "phpbb", "forumotion")
_PATTERNS = {shape: re.compile(pattern, re.I) for shape, pattern in _SHAPES.items()}
_DECORATION = re.compile(r"!\[[^\]]*\]\([^)]*\)|\]\([^)]*\)|\[/?(?:[bius]|url)(?:=[^\]]*)?\]|[*\[]|^#+ ")
_QUOTING = re.compile(r"\b(?:wrote|escribi[oó]|said|dijo|edited|editado|edición)\b|^>", re.I)
_EDITED = re.compile(r" \(?(?:edited|editado)\)?(?=$| #)", re.I)
_RELATIVE = re.compile(r"^(?:(?P<today>hoy|today)|ayer|yesterday)\b", re.I)
# How some forums date their latest posts.
_VAGUE_DATE = re.compile(
    r"(?:(?:posted|publicado) |.* [—»] )?(?:(?:\d+|an?) (?:min\w*|hours?|days?|weeks?) ago"
    r"|hace (?:\d+|una?) (?:min\w*|horas?|dias?|semanas?)"
    r"|(?:el )?(?:\w+day|lunes|martes|miercoles|jueves|viernes|sabado|domingo) (?:at|a las) \d\d?:\d\d(?: ?[ap]m)?)"
)
_TIME_ALONE = re.compile(r"(?:at |a las )?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?", re.I)
# A writer's profile has these under the name. vBulletin, which says "Join Date", has the profile below the post's date.
_POST_COUNT = re.compile(r"(?:• )?(?:(?:\w+, )?[\d,.]+ (?:posts?|mensajes?)|(?:posts|mensajes|messages) ?:? [\d,.]+)")
_JOIN_DATE = re.compile(r"(?:join date|fecha de ingreso)\b.*")
# What a page has around each post. It is only looked for at a post's edges.
_FURNITURE = re.compile(
    r"|-{10,}|#?\d+|top|arriba|quote|citar|reply|responder|report|reportar|like|me gusta|share|compartir|edit|editar"
    r"|delete|borrar|online|offline|conectado|desconectado|avatar(?: de usuario)?|user avatar|site admin|administrador"
    r"|(?:[\w.-]+ )?member|newbie|(?:global )?moderator|moderador|admin|administrator|administrador del sitio|app|bot"
    r"|logged|en linea|like reply|volver arriba ir abajo|(?:• )?msg #\d+|cargando editor.*"
    r"|(?:joined|registrado|fecha de inscripcion|location|ubicacion|contact|contactar|re) ?:.*"
    r"|(?:this message was last |last )?edited (?:by|\w+ \d).*\d.*|ultima edicion por .*\d.*"
    r"|« (?:last edit|ultima mod).*»"
    rf"|{_POST_COUNT.pattern}|{_JOIN_DATE.pattern}"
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
    commonest = max(kinds, key=lambda kind: (kind[0] in _SURE_SHAPES, kind[1], kinds[kind]))
    headings = _with_names([one for one in found if _kind(one) == commonest], bare)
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


def vague_date_in(post: Found) -> str:
    """A line such as "2 hours ago", where another post may begin. Empty if there is none."""
    lines = (composed(_DECORATION.sub("", line)) for line in post.text.split("\n") if len(line) < 1000)
    return next((line for line in lines if _is(_VAGUE_DATE, line)), "")


def _kind(heading: _Heading) -> tuple[str, bool]:
    return heading.shape, ":" in heading.date


def _heading(lines: list[str], at: int, today: date) -> _Heading | None:
    line = _EDITED.sub("", lines[at])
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


def _with_names(headings: list[_Heading], lines: list[str]) -> list[_Heading]:
    """Those that are only a date get the name that stands above it, or below it."""

    def filled(start: int, end: int) -> list[int]:
        return [at for at in range(start, end) if lines[at]]

    ends = [*(heading.start for heading in headings[1:]), len(lines)]
    below = [filled(heading.end, end)[:PROFILE_LINES] for heading, end in zip(headings, ends, strict=True)]
    if not headings[0].name and all(any(_is(_JOIN_DATE, lines[at]) for at in some) for some in below):
        return [_named_below(heading, lines, some) for heading, some in zip(headings, below, strict=True)]
    starts = [0, *(heading.end for heading in headings[:-1])]
    return [
        heading if heading.name else _named_above(heading, lines, filled(start, heading.start)[-PROFILE_LINES:])
        for heading, start in zip(headings, starts, strict=True)
    ]


def _named_above(heading: _Heading, lines: list[str], above: list[int]) -> _Heading:
    """Between a count of posts and the date there may be anything, such as a motto or the thread's title."""
    count = max((at for at in above if _is(_POST_COUNT, lines[at])), default=heading.start)
    at = _name_among(lines, [at for at in reversed(above) if at < count])
    return heading if at is None else replace(heading, name=lines[at], start=at)


def _named_below(heading: _Heading, lines: list[str], below: list[int]) -> _Heading:
    last = max(at for at in below if _is(_POST_COUNT, lines[at]) or _is(_JOIN_DATE, lines[at]))
    at = _name_among(lines, below)
    return replace(heading, name="" if at is None else lines[at], end=last + 1)


def _name_among(lines: list[str], places: list[int]) -> int | None:
    """The first that is none of the page's furniture, if it can be a name."""
    at = next((at for at in places if not _is(_FURNITURE, lines[at]) and not _is_secret(lines[at])), None)
    return at if at is not None and len(lines[at]) <= NAME_LENGTH else None


def _is(pattern: re.Pattern[str], line: str) -> bool:
    return len(line) <= 200 and bool(pattern.fullmatch(fold(line)))


def _body(
    lines: list[str], heading: _Heading, following: _Heading | None, first: _Heading
) -> tuple[int, int, list[str]]:
    """Where a post's own lines start and end, and the page's lines above them."""
    start, end = heading.end, following.start if following else len(lines)
    # phpBB has the subject and the next post's author above that post's heading. Forumotion signs each with its own.
    author = heading if heading.shape == "forumotion" else following
    repeated = {author.name if author else "", *[line for line in lines[: first.start] if line][-1:]}

    def is_furniture(line: str) -> bool:
        return _is(_FURNITURE, line) or (heading.shape in ("phpbb", "forumotion") and line in repeated)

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
