"""Simple HTML. Anything else between angle brackets, such as <sighs>, is prose."""

import re
from itertools import accumulate
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from transfer.past_posts.texts.pieces import Workbench

# The time that a post takes grows with the square of its depth.
MAX_DEPTH = 200
_BLOCKS = "p|div|ul|ol|li|blockquote|aside|h[1-6]|table|thead|tbody|tr|td|th|pre|details|summary|figure|figcaption"
_INLINE = "a|b|strong|i|em|u|ins|s|del|strike|sub|sup|code|tt|br|hr|img|span|font|center|small|big|cite|mark|abbr"
_DROPPED = "script|style|iframe|svg|use|smallcaps|large|cursive|serif|sans|mono"
# RPoL names colours as if they were elements.
_COLOURS = "(?:dark|light)?(?:red|blue|green|orange|purple|pink|aqua|brown|gr[ae]y|gold|yellow|black|white|coral|teal)"
_ATTRIBUTES = r"""(?>(?:\s+(?:[\w:-]+\s*=\s*(?:"[^"]*+"|'[^']*+'|[^\s<>]++)|hidden|open))*)\s*/?>"""
_ELEMENT = rf"/?(?:{_BLOCKS}|{_INLINE}|{_DROPPED}|{_COLOURS}|spoiler){_ATTRIBUTES}"
_SECRET_CLASS = re.compile(r"priva|secret|whisper|susurr|ocult|^(?:note|hidden|hide|gm-?only)$", re.I)
_STYLES = {"b": r"font-weight:\s*(?:bold|[6-9]00)", "i": r"font-style:\s*italic", "u": r"decoration:\s*underline"}
_CODES = {"strong": "b", "em": "i", "ins": "u", "del": "s", "strike": "s", "blockquote": "quote"}
_CODES |= {name: name for name in ("b", "i", "u", "s", "sub", "sup", "spoiler")}


def has_html(text: str) -> bool:
    return bool(re.search(f"<{_ELEMENT}", text, re.I))


def converted(text: str, bench: Workbench) -> str:
    """Raises RecursionError if it is nested too deep."""
    steps = (-1 if slash else 1 for slash in re.findall(rf"<(/?)(?!(?:br|hr|img|p|li)\b)(?={_ELEMENT})", text, re.I))
    if max(accumulate(steps), default=0) > MAX_DEPTH:
        raise RecursionError
    text = re.sub(f"<(?!{_ELEMENT}|!--[^<]*?-->)", "&lt;", text, flags=re.I)
    if not re.search(rf"<(?:p|div|li|tr|pre){_ATTRIBUTES}", text, re.I):
        # With no paragraphs of its own, its line breaks are meant.
        text = re.sub(r"(?:<br ?/?>)?\n", "<br>", text, flags=re.I)
    return _to_text(BeautifulSoup(text, "html.parser"), bench)


def page_as_text(page: str) -> str:
    """A forum's page that was saved whole, as it would be copied and pasted."""
    soup, bench = BeautifulSoup(page, "html.parser"), Workbench()
    for element in soup.find_all(["head", "nav", "button", "select", "textarea"]):
        element.decompose()
    for element in soup.find_all(["table", "tbody", "tr", "td", "ul", "li", "dl", "dt", "dd"]):
        element.name = "div"
    for element in soup.find_all("img", src=lambda address: not str(address).startswith("http")):
        element.decompose()
    try:
        return bench.restore(_to_text(soup, bench))
    except RecursionError:
        return ""


def _to_text(soup: BeautifulSoup, bench: Workbench) -> str:
    """Styles become BBCode, which unlike Markdown works inside a word and across paragraphs."""
    for element in soup.find_all(True):
        style = str(element.get("style", ""))
        codes = [code for code, pattern in _STYLES.items() if re.search(pattern, style, re.I)]
        title = ""
        if element.name in _CODES:
            codes.append(_CODES[element.name])
            element.name = "span"
        elif element.name == "details":
            summary = element.find("summary")
            title = "=" + re.sub(r"[\[\]\s]+", " ", summary.extract().get_text()).strip() if summary else ""
            codes.append("spoiler")
        for code in ["privado", *codes] if _is_secret(element, style) else codes:
            element.insert_before(f"[{code}{title if code == 'spoiler' else ''}]")
            element.insert_after(f"[/{code}]")
    options = {"escape_asterisks": False, "escape_underscores": False, "heading_style": "atx", "bullets": "*"}
    text = _Converter(bench, **options, table_infer_header=True).convert_soup(soup)
    return re.sub(r" +\n *", "\n", text).strip()


def _is_secret(element: Tag, style: str) -> bool:
    hidden = element.has_attr("hidden") or re.search(r"display:\s*none", style, re.I)
    return bool(hidden) or any(_SECRET_CLASS.search(name or "") for name in element.get_attribute_list("class"))


class _Converter(MarkdownConverter):
    def __init__(self, bench: Workbench, **options: Any) -> None:
        super().__init__(**options)
        self.bench = bench

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        words = str(el.get("alt", ""))
        is_emoji = re.search("emoji|smil|avatar", str(el.get("class", "")))
        return words if is_emoji else self.bench.picture(str(el.get("src", "")), words)

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self.bench.code(el.get_text(), block=True)

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address = re.sub(r"[\s\[\]]", "", str(el.get("href", "")))
        return f"[url={address}]{text}[/url]" if address and text.strip() else text
