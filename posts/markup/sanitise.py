"""The allow-list of HTML for a post, applied after rendering."""

import nh3

_ALIGNMENTS = {"align-left", "align-center", "align-right"}
_TEXT = {"a", "br", "code", "em", "img", "s", "span", "strong", "u"}
_BLOCKS = {"aside", "blockquote", "cite", "details", "div", "h3", "h4", "h5", "h6", "hr", "p", "pre", "summary"}
_LISTS_AND_TABLES = {"li", "ol", "ul", "table", "tbody", "td", "th", "thead", "tr"}

sanitise = nh3.Cleaner(
    tags=_TEXT | _BLOCKS | _LISTS_AND_TABLES,
    attributes={"*": set(), "a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}, "span": {"data-slot"}},
    tag_attribute_values={
        "aside": {"role": {"note"}},
        "img": {"loading": {"lazy"}, "referrerpolicy": {"no-referrer"}},
    },
    allowed_classes={"div": {"p"}, "aside": {"notes"}, "details": {"spoiler"}, "td": _ALIGNMENTS, "th": _ALIGNMENTS},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
).clean
