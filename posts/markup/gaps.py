"""Closes up our own HTML around what was taken out of it, as if that had never been typed."""

import re

GAP = "\0"
# A browser ends a <p> at a card or a block, so paragraphs that may hold one are written this way.
ROOMY_PARAGRAPH = '<div class="p">'

_NEEDLESSLY_ROOMY = re.compile(r'<div class="p">((?>(?:[^<]++|<(?!/?div|details|aside|span data-slot))*))</div>')
# A caption counts as part of its opening tag: it does not keep an emptied block alive.
_TOKEN = re.compile(
    r'(<span data-slot="\w+"></span>|<details[^>]*><summary>[^<]*</summary>|<blockquote><cite>[^<]*</cite>|<[^>]*>|\0)'
)
_NAME = re.compile(r"</?(\w+)")
_CONTENT = frozenset({"span", "img", "code", "pre"})
_INLINE = frozenset({"a", "em", "strong", "u", "s"})
# Spoilers and notes hold blocks, but stand in their line like a word.
_IN_LINE_BOXES = frozenset({"details", "aside"})
_CELLS = frozenset({"td", "th"})
_BLANK = (GAP, " ", "<br>")
_CLINGS_LEFT = tuple(".,;:!?…)»”")
_CLINGS_RIGHT = tuple("¿¡(«“")


def close_gaps(html: str, *, withheld: bool) -> str:
    """Where something was `withheld`, punctuation and lists that it parted also come together."""
    done: list[str] = []
    seam: list[str] = []

    def reach(content: str) -> None:
        if GAP in seam:
            before = done[-1] if done else ""
            clings = withheld and (content.startswith(_CLINGS_LEFT) or before.endswith(_CLINGS_RIGHT))
            tokens = _without_empty_elements(seam, join_lists=withheld)
            done.extend(_respaced(tokens, first=not done, last=not content, clings=clings))
        else:
            done.extend(seam)
        seam.clear()
        done.append(content)

    for index, token in enumerate(_TOKEN.split(html)):
        if index % 2:
            if _name(token) in _CONTENT:
                reach(token)
            else:
                seam.append(token)
        elif words := token.strip(" "):
            seam.extend(" " * (len(token) - len(token.lstrip(" "))))
            reach(words)
            seam.extend(" " * (len(token) - len(token.rstrip(" "))))
        else:
            seam.extend(token)
    reach("")
    return _NEEDLESSLY_ROOMY.sub(r"<p>\1</p>", "".join(done))


def _name(token: str) -> str:
    found = _NAME.match(token)
    return found[1] if found else ""


def _without_empty_elements(seam: list[str], *, join_lists: bool) -> list[str]:
    kept: list[str] = []
    for token in seam:
        name = _name(token)
        if token.startswith("</") and name not in _CELLS:
            start = len(kept)
            while start and (kept[start - 1] in _BLANK or _name(kept[start - 1]) in _CELLS):
                start -= 1
            inside = kept[start:]
            opens = start and _name(kept[start - 1]) == name and not kept[start - 1].startswith("</")
            if opens and GAP in inside:
                kept[start - 1 :] = inside if name in _INLINE else [GAP]
                continue
        elif join_lists and name in ("ul", "ol") and kept[-2:] == [f"</{name}>", GAP]:
            del kept[-2:]
            continue
        if token != GAP or kept[-1:] != [GAP]:
            kept.append(token)
    return kept


def _respaced(seam: list[str], *, first: bool, last: bool, clings: bool) -> list[str]:
    """Leaves at most one space or line break where a gap was, and none at the edge of a block."""
    spaced: list[str] = []
    run: list[str] = []
    at_edge = first

    def end_run(*, edge: bool) -> None:
        if GAP not in run:
            spaced.extend(run)
            return
        tags = [token for token in run if token not in _BLANK]
        between = "" if edge else "<br>" if "<br>" in run else " " if " " in run and not clings else ""
        closers = next((index for index, tag in enumerate(tags) if not tag.startswith("</")), len(tags))
        spaced.extend([*tags[:closers], between, *tags[closers:]])

    for token in seam:
        if token in _BLANK or _name(token) in _INLINE:
            run.append(token)
        else:
            is_block = _name(token) not in _IN_LINE_BOXES
            end_run(edge=at_edge or is_block)
            spaced.append(token)
            run, at_edge = [], is_block
    end_run(edge=at_edge or last)
    return spaced
