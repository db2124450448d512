"""BBCode in its dialects: phpBB, vBulletin, XenForo, MyBB, SMF, Discourse and the role-playing forums.

These are respellings for Candil's own parser. The libraries for BBCode make HTML, and pass over the codes that they
have not been taught, any of which may hide a secret.
"""

import re
from collections.abc import Callable
from difflib import get_close_matches

from posts.markup.brackets import KINDS, SECRETS
from posts.markup.lookalikes import looks_secret, mentions_secrecy
from rules.text import fold
from transfer.past_posts.rows import NARRATORS, names_in
from transfer.past_posts.texts.pieces import Workbench, as_typed, lowered, raised, with_scheme

_ARGUMENT = r"""(?P<argument>(?:\s*=|\s+[\w-]+=)(?>(?:"[^"\n]{0,300}"|[^\[\]\n])*))?"""
_CODE = re.compile(rf"(?<!\\)\[(?P<slash>/?)(?P<word>[^\W\d_][\w-]{{0,30}}){_ARGUMENT}\]")
_CLOSER = re.compile(r"\[/([^\W\d_][\w-]{0,30})\]")

_HIDING = {"hide", "hidden", "secret", "whisper", "oculto", "ocultar", "secreto", "susurro", "private", "privado"}
# Alone, as in "[GM] Marta", these are only labels.
_HIDING_IF_CLOSED = {"gm", "dm", "dj", "master", "director", "note", "nota", "pm", "mp"}
_MAY_HIDE = re.compile(
    r"hid|priv|secre|ocult|only|solo|^(?:pvt|prv|para|to|for|show|visible|mod|staff|admin|members?|groups?)$"
)
_SAME_AS = {
    **dict.fromkeys(("strike", "del"), "s"),
    **dict.fromkeys(("strong", "bold"), "b"),
    **dict.fromkeys(("em", "italic"), "i"),
    **dict.fromkeys(("details", "spoil", "sblock", "spoilerblock", "ispoiler", "collapse", "spoilerbutton"), "spoiler"),
    **dict.fromkeys(("cita", "blockquote"), "quote"),
    **dict.fromkeys(("ot", "offtopic"), "ooc"),
}
_LAYOUT = {"left", "right", "justify", "align", "indent", "small", "big", "glow", "shadow", "highlight", "bgcolor"}
_LAYOUT |= {"user", "mention", "member", "npc", "char", "character", "say", "float", "div", "span", "thread", "post"}
_ALONE = {"hr": "\n\n---\n\n", "br": "\n", "li": "[*]"}
# Candil's parser reads these, and shows their dice as text.
DICE = {"dice", "roll", "dados", "tirada"}
_VIDEOS = "youtube|video|media|vimeo|audio|soundcloud"


def without_code(text: str, bench: Workbench) -> str:
    """Set aside what must stay as typed."""
    text = _pairs("code|php|pre", text, lambda _argument, inside: bench.code(inside, block=True))
    text = _pairs("icode|c|tt", text, lambda _argument, inside: bench.code(inside, block=False))
    return _pairs("noparse|plain|nobbc", text, lambda _argument, inside: _plain(inside, bench))


def _plain(text: str, bench: Workbench) -> str:
    # Escaping would publish a secret that someone had wrapped.
    return text if mentions_secrecy(text) else bench.keep(as_typed(text))


def converted(text: str, bench: Workbench) -> str:
    rules: dict[str, Callable[[str, str], str]] = {
        "attachment|attach": lambda _argument, inside: _attachment(inside, bench),
        "img": lambda _argument, inside: inside if "[" in inside else bench.picture(inside.strip()),
        "url": lambda address, inside: f"[url={with_scheme(address or inside.strip())}]{inside}[/url]",
        "email": lambda address, inside: f"[url=mailto:{address or inside}]{inside}[/url]",
        _VIDEOS: _video,
        "sup": lambda _argument, inside: raised(inside),
        "sub": lambda _argument, inside: lowered(inside),
        "heading": _heading,
        "fieldset": lambda title, inside: f"\n[b]{title}[/b]\n{inside}\n" if _is_title(title, bench) else _hid(inside),
        "table": lambda _argument, inside: _table(inside),
    }
    text = re.sub(r"\[/h[1-6]\]", "[/heading]", re.sub(r"\[h([1-6])\]", r"[heading=\1]", text, flags=re.I), flags=re.I)
    for words, rule in rules.items():
        text = _pairs(words, text, rule) if "[/" in text else text
    closed = {fold(word) for word in _CLOSER.findall(text)}
    suspect = {fold(code["word"]) for code in _CODE.finditer(text) if _may_hide(code, bench)}
    return _CODE.sub(lambda code: _code(code, closed, suspect, bench), text)


def _pairs(words: str, text: str, rule: Callable[[str, str], str]) -> str:
    """Replace each pair of these codes by what the rule makes of its argument and its content."""
    pattern = rf"(?<!\\)\[(?P<word>{words}){_ARGUMENT}\](?P<inside>(?:(?!\[(?P=word)[\]= ]).)*?)\[/(?P=word)\]"
    return re.sub(pattern, lambda found: rule(_value(found), found["inside"]), text, flags=re.I | re.S)


def _value(code: re.Match[str]) -> str:
    return (code["argument"] or "").partition("=")[2].strip().strip("\"'")


def _code(code: re.Match[str], closed: set[str], suspect: set[str], bench: Workbench) -> str:
    word, slash, value = fold(code["word"]), code["slash"], _value(code)
    if word in _HIDING or (word in _HIDING_IF_CLOSED and (value or word in closed)):
        names = re.sub(r'["\[\]]', "", value).replace(";", ",")
        return f"[{slash}privado{'=' if names else ''}{names}]"
    if word in _ALONE:
        return "" if slash else _ALONE[word]
    if word in ("list", "ul", "ol"):
        return f"[{slash}list{'=1' if (word == 'ol' and not slash) or len(value) == 1 else ''}]"
    if word == "quote":
        return f"[{code[0][1:-1].replace('[', '(').replace(']', ')')}]"
    if word in KINDS or word in DICE or word not in closed:
        return code[0]
    if word in _SAME_AS:
        return f"[{slash}{_SAME_AS[word]}{'=' if value else ''}{value}]"
    if word in suspect:
        # Left as it is, its closer makes the whole post the GM's.
        return code[0]
    if word not in _LAYOUT:
        bench.unknown_codes.add(word)
    return ""


def _may_hide(code: re.Match[str], bench: Workbench) -> bool:
    word, value = fold(code["word"]), _value(code)
    if word in _LAYOUT or word in KINDS:
        return False
    sounds_secret = _MAY_HIDE.search(word) or mentions_secrecy(word) or get_close_matches(word, SECRETS, 1, 0.8)
    return bool(sounds_secret) or word in bench.names or not _is_title(value, bench)


def _is_title(words: str, bench: Workbench) -> bool:
    """Whether a code's argument says nothing of who may read it."""
    names = [fold(name) for name in names_in(words)]
    return not looks_secret(words) and not any(name in bench.names or name in NARRATORS for name in names)


def _hid(inside: str) -> str:
    return f"[privado]{inside}[/privado]"


def _attachment(inside: str, bench: Workbench) -> str:
    return inside if "[" in inside else bench.attachment("", inside.strip())


def _video(site: str, inside: str) -> str:
    is_youtube_id = site in ("", "youtube") and re.fullmatch(r"[\w-]{11}", inside)
    return f"https://youtu.be/{inside}" if is_youtube_id else inside


def _heading(level: str, inside: str) -> str:
    return f"\n{'#' * (int(level) if level in set('123456') else 1)} {' '.join(inside.split())}\n"


def _table(inside: str) -> str:
    """Only the table's own codes are replaced, so nothing that stands between its cells is lost."""
    rows = []
    for row in re.split(r"\[/tr\]", inside, flags=re.I):
        cells = [
            " ".join(re.sub(r"\[t[rdh](?:[= ][^\[\]]*+)?\]", " ", cell, flags=re.I).replace("|", "\\|").split())
            for cell in re.split(r"\[/t[dh]\]", row, flags=re.I)
        ]
        if any(cells):
            rows.append(cells if cells[-1] else cells[:-1])
    if not rows:
        return ""
    width = max(map(len, rows))
    rows[:1] = [rows[0] + [""] * (width - len(rows[0])), ["---"] * width]
    return "\n\n" + "".join(f"| {' | '.join(cells)} |\n" for cells in rows) + "\n"
