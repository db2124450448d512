"""iOS 16 is the last that the iPhone 8 and X get, and no test can drive it. This looks for what its Safari lacks."""

import re

import pytest
from django.conf import settings

# Those whose absence breaks something. One that only adorns, such as text-wrap, may be used.
LACKING = {
    ".css": [
        r"light-dark\(",
        r"(?m)^(?!@supports).*color-mix\(",
        r"(?:rgb|hsl|oklch)\(from ",
        r"@media[^{]*[<>]",
        r"(?m)(?:^|[{;])\s*&",
        r"@(?:scope|starting-style|property)\b",
        r"popover|:user-(?:in)?valid|:open\b|anchor-name",
        r"\dr?lh\b",
        r"(?<!-webkit-user-select: none; )(?<!-)user-select",
        r"text-decoration:[^;]*(?:wavy|dotted|dashed)",
    ],
    ".js": [
        r"\(\?<[=!]",
        r"new FormData\(\w+,",
        r"\.\w*[pP]opover|\bnewState\b",
        r"\.(?:groupBy|withResolvers|fromAsync|canParse|checkVisibility|isWellFormed|union|intersection|difference)\(",
        r"URL\.parse\(|AbortSignal\.any|requestIdleCallback|adoptedStyleSheets|startViewTransition",
    ],
    ".html": [r"<[^>]* (?:popover|popovertarget|commandfor|closedby)\b", r'type="importmap"', r"<search\b"],
}


@pytest.mark.parametrize("suffix", LACKING)
def test_nothing_needs_more_than_ios_16(suffix):
    folders = [settings.ASSETS_DIR / name for name in ("static/css", "static/js", "templates")]
    texts = {path: path.read_text(encoding="utf-8") for folder in folders for path in folder.rglob(f"*{suffix}")}
    assert texts
    found = [(path.name, lack) for path, text in texts.items() for lack in LACKING[suffix] if re.search(lack, text)]
    assert found == []
