"""Detecting text that its writer probably takes for a secret passage, though everyone would read it."""

import re
from functools import lru_cache

from rules.tags.secrecy import speaks_of_secrecy
from rules.text import fold, one_typo, tidy

# The start of what may be a secret in other brackets: <secret>, (/privado) or {susurro a Ana: …}.
FOREIGN_BLOCK = r"(?:[<{]|[(［【](?=/))/?[^\W\d_]{4,20}+(?=[>})］】=])|[<{(［【][^\W\d_][\w ,]{3,80}+:(?!//)"
_CHAT_WHISPERS = frozenset({"w", "msg", "tell", "mp", "pm", "dm", "gm", "gr", "gmr", "gmroll", "blindroll"})

# These words are recognised even with a typo.
_SECRET_WORDS = {
    "SECRET": "secret secreto secreta secretly secretamente private privado privada privately privadamente priv "
    "confidential confidencial",
    # The rest may be stage directions, as in [hidden behind the door] or [susurra].
    "HIDDEN": "hidden hide oculto oculta ocultar whisper susurro",
    "WHISPERS": "whispers whispered whispering susurra susurrar susurrando susurrado murmura murmurs telepathy "
    "telepatia telepathically telepaticamente",
}
_OTHER_WORDS = {
    "TO": "a al",
    "FOR": "para pa to for",
    "OF": "de del of",
    "AND": "y e and",
    "IN": "en in top",
    "THE": "el la the",
    "ONLY": "solo solamente unicamente exclusivo only just",
    "GM": "gm dj st master director directora narrador narrator storyteller",
    "NOTE": "nota mensaje aparte info note message aside ooc off",
    "MESSAGE": "mp pm dm md msg w",
    "THING": "roll check dice text texto",
    "READS": "ve ven ves oye oyes lee lees sabe sabes see sees hear hears reads know knows eyes",
    "YOU": "tu you",
    "EAR": "oido",
    "BUT": "menos salvo excepto except but",
    # What follows "a", "para", "to" or "for" in a set phrase.
    "IDIOM": "veces saber proposito continuacion colmo empezar terminar ejemplo luego do now later example be",
}
# With a capital, each of these could be a character's name, and is taken for one.
_COMMON_WORDS = {
    # After "a", "para", "to" or "for", they are no addressee: the whole table, oneself, a time, a manner, a sound.
    "IDIOM": "todos todas all everyone everybody si himself herself themselves myself "
    "entonces siempre hoy manana medianoche mediodia amanecer anochecer atardecer rato final fondo "
    "today tomorrow gritos voces coro telefono unisono "
    "voice scream shout cry sound noise knock pause beat sign letter",
    # What a story calls secret.
    "PLACE": "door doors passage passageway room tunnel chamber compartment entrance exit stairs base lab garden "
    "agent service society police weapon identity",
}
_NOT_TYPOS = re.compile(r"decret.|secreter|cult.|prima[td].|ridden|widen|hides|whisker.*|whimper.*")
_SHORTEST_TYPO = 5
# Only the start of a bracket says what it is.
_START = 160

# The patterns read an outline of the bracket, in which each of the words above is replaced by its group, and any
# other by NAME or WORD, as it has a capital or not. Each piece of the outline ends with a space.
_ANY = r"(?:[^\s:=]+ )"
_WHO = r"(?:(?:THE )?(?:GM|MESSAGE) |NAME )"
_OTHER = r"(?:WORD|YOU|EAR|PLACE) "
_TO = r"(?:TO|FOR) "
_HIDING = r"(?:SECRET|HIDDEN|WHISPERS) "
_BREAK = r"(?:$|\W )"
_SHAPES = (
    rf"(?:NOTE : )?{_ANY}{{0,11}}{_HIDING}{_ANY}{{0,11}}[:=]",  # Nota secreta para Ana: …
    r"(?:NOTE |IN |\W )*SECRET (?!OF|(?:PLACE|TO IDIOM) $)",  # en secreto, but not "Secret door"
    rf"(?:NOTE )?HIDDEN (?:{_BREAK}|THING|NOTE)",  # hidden roll
    rf"{_HIDING}{_WHO}",  # whisper Ana
    rf".*{_HIDING}(?:ONLY )?{_TO}(?:{_WHO}|{_OTHER})",  # le susurra a Ana que…
    rf".*[(,] (?:IN )?SECRET {_BREAK}",  # … (secreto)
    rf"{_TO}IDIOM BUT {_ANY}{{1,8}}[:=]",  # para todos menos Luis: …
    rf"{_ANY}{{0,3}}TO EAR (?:OF|TO|[:=])",  # al oído de Ana
    rf"{_ANY}{{1,3}}(?:[:,] ONLY YOU {_ANY}?READS|ONLY READS {_ANY}?[:=])",  # Ana: solo tú oyes esto
    rf"ONLY (?:FOR|(?:TO )?{_WHO}|{_ANY}{{1,4}}(?:[:=]|READS))",  # solo Ana ve esto
    rf".*\W ONLY FOR {_WHO}",  # …, solo para el DJ
    rf"{_ANY}{{0,4}}(?:{_WHO}|READS )(?:- )?ONLY {_BREAK}|{_ANY}{{1,3}}ONLY [:=]",  # GM only
    rf"(?:(?:NOTE|MESSAGE) (?:: )?)?{_TO}(?:{_WHO}{_ANY}{{0,8}}|{_OTHER}(?:(?:,|AND) {_ANY}{{1,8}})?)[:=]",  # para Ana:
    rf"(?:NOTE|MESSAGE) (?:{_TO}{_WHO}$|(?:THE )?GM (?:$|[:=]))|FOR (?:THE )?GM $",  # nota para el DJ
    r"MESSAGE (?:NAME|WORD) [:=]|(?:GM|MESSAGE) =",  # MP Ana: …
)
_SHAPE = re.compile("|".join(f"(?:{shape})" for shape in _SHAPES))
_TOKEN = re.compile(r"[^\W_]+|[^\w\s*]")


def looks_secret(inside: str) -> bool:
    """Whether a bracket looks like [Secret to Ana: …], [susurro a Ana], [solo para el DJ] or [para Ana: …]."""
    outline = "".join(f"{_group_of(token)} " for token in _TOKEN.findall(tidy(inside[:_START])))
    return _SHAPE.match(outline) is not None


def is_foreign_secret(start: str) -> bool:
    """For what FOREIGN_BLOCK finds. Parentheses hold stage directions, so they must open with the plain word."""
    words = start[1:].removeprefix("/")
    if not start.endswith(":"):
        return is_secret_word(words)
    return looks_secret(words) and (not start.startswith("(") or _group_of(_TOKEN.findall(words)[0]) == "SECRET")


def mentions_secrecy(text: str) -> bool:
    return speaks_of_secrecy(text) or any(map(is_secret_word, _TOKEN.findall(tidy(text))))


def is_secret_word(typed: str) -> bool:
    return _group_of(typed) in _SECRET_WORDS


def is_whisper_command(word: str) -> bool:
    """What follows the slash in a chat's or a virtual tabletop's "/w Ana"."""
    return fold(word) in _CHAT_WHISPERS or is_secret_word(word)


def _undoubled(word: str) -> str:
    """Collapse doubled letters, so that "sussuro" matches "susurro"."""
    return re.sub(r"(.)\1+", r"\1", word)


_SECRET_GROUPS = {_undoubled(word): group for group, words in _SECRET_WORDS.items() for word in words.split()}
_COMMON_GROUPS = {word: group for group, words in _COMMON_WORDS.items() for word in words.split()}
_OTHER_GROUPS = {word: group for group, words in _OTHER_WORDS.items() for word in words.split()}


@lru_cache(maxsize=4096)
def _group_of(typed: str) -> str:
    if not typed.isalnum():
        return typed
    word = fold(typed)
    single = _undoubled(word)
    if group := _OTHER_GROUPS.get(word) or _SECRET_GROUPS.get(single):
        return group
    if word in _COMMON_GROUPS and not typed.istitle():
        return _COMMON_GROUPS[word]
    if len(single) >= _SHORTEST_TYPO and not _NOT_TYPOS.fullmatch(word):
        for known, group in _SECRET_GROUPS.items():
            if len(known) >= _SHORTEST_TYPO and one_typo(single, known):
                return group
    return "NUMBER" if typed.isdigit() else "NAME" if typed.istitle() else "WORD"
