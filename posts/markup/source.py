import re
from collections.abc import Iterator, Mapping

from posts.markup.brackets import FORUM_DICE, KINDS, LINE_BREAK
from posts.markup.gaps import GAP
from posts.markup.tree import Box, Reference, Tag, Verbs
from posts.markup.written import parse

_GAPS = re.compile(r"\0(?: ?\0)+")
_WORD = "|".join(KINDS)
_EMPTIED = re.compile(
    rf"(?<![\w*~])(\*{{1,3}}|_{{1,3}}|~~)\0(?: \0)?\1(?![\w*~])"
    rf"|\[ ?(?:{_WORD})\b[^\[\]]*+\][\s>]*+\0[\s>\0]*+\[ ?/[^\[\]]*+\]",
    re.I,
)
_EMPTIED_LINE = re.compile(r"^(?>(?:[ >|\0]|[*+] |\d+[.)] |#+ |\[\*\])*)(?:\n|\Z)", re.M)
_GAP_AT_EDGE = re.compile(r"^\0 ?| ?\0(?=[.,;:!?…)»”]|[*_~]++(?!\w)|\[/|$)|(?<=[¿¡(«“])\0 ?", re.M)
_GAP_AFTER_OPENER = re.compile(rf"((?<!\S)[*_~]++|\[(?:{_WORD})\b[^\[\]]*+\])\0 ", re.I)


def quote_source(text: str, verbs: Verbs, tag_keys: Mapping[str, str], shown: str = "") -> str:
    """The post as a quotation, with no trace of its secret passages.

    Tags and references become references if their slot is in `tag_keys`. The others go, since they may be hidden,
    but for asides such as [Tiempo: lluvioso] whose words are among those `shown` to all the post's readers.
    """
    written = parse(text, verbs)
    asides = written.asides_among(shown)
    parts, at = [], 0
    for start, end, slot in _slots(written.tree):
        if slot in asides and slot not in tag_keys:
            continue
        parts += [text[at:start].replace(GAP, ""), f"[#{tag_keys[slot]}]" if slot and slot in tag_keys else GAP]
        at = end
    source = LINE_BREAK.sub("\n", "".join(parts) + text[at:].replace(GAP, ""))
    return "\n".join(f"> {line}".rstrip() for line in _closed_up(source))


def escaped(text: str) -> str:
    """Text in which no markup is read."""
    return re.sub(r"[\\\[`~<{]|(?<![\w:/])/|:(?!//)", r"\\\g<0>", text)


def _slots(box: Box) -> Iterator[tuple[int, int, str | None]]:
    """The place of each tag, reference and outermost passage. A passage has no slot to ask for."""
    for node in box.children:
        if isinstance(node, Tag | Reference):
            yield *node.span, node.slot
        elif isinstance(node, Box) and node.slot and node.span:
            yield node.span[0], node.end, None
        elif isinstance(node, Box):
            yield from _slots(node)


def _closed_up(source: str) -> list[str]:
    # Spacing is evened out everywhere, so that the place of a secret looks like any other.
    source = re.sub(r"(?<=\S)[ \t]+", " ", source)
    source = re.sub(r"(?<=\S) $", "", source, flags=re.M)
    # Styles may nest without end, but few levels are ever typed.
    for _ in range(20):
        source = _EMPTIED.sub(GAP, _GAPS.sub(lambda gaps: f"{GAP} {GAP}" if " " in gaps[0] else GAP, source))
        source = source.replace(f" {GAP} {GAP}", f" {GAP}").replace(f"{GAP} {GAP} ", f"{GAP} ")
    source = _EMPTIED_LINE.sub(lambda line: "" if GAP in line[0] else line[0], source)
    source = _GAP_AT_EDGE.sub("", _GAP_AFTER_OPENER.sub(r"\1", source))
    lines: list[str] = []
    for line in source.replace(f" {GAP} ", " ").replace(GAP, "").split("\n"):
        if line.strip("> \t") or (lines and lines[-1] != line.strip()):
            lines.append(line.rstrip())
    while lines and not lines[-1].strip("> \t"):
        lines.pop()
    return lines


def escape_at(text: str, position: int) -> str:
    """Keeps as text the bracket that starts at, or is the last before, this position."""
    start = text.rfind("[", 0, position + 1)
    if start < 0:
        return text
    if (start - len(text[:start].rstrip("\\"))) % 2:
        return text
    if forum := FORUM_DICE.match(text, start):
        # Its closer would be refused if it were left alone.
        text = f"{text[: forum.end('dice')]}\\{text[forum.end('dice') :]}"
    return f"{text[:start]}\\{text[start:]}"
