"""Pictures from other sites. Loading one tells that site who is reading, so inside a secret it is only a link."""

import re
from html import escape

from django.utils.translation import gettext as _

# Stored HTML is sanitised: attributes come in this order, and typed text has its quotes escaped.
_PICTURE = re.compile(r'<img src="(?P<address>https://(?P<site>[^/"?#]*)[^"]*)" alt="(?P<words>[^"]*)"[^>]*>', re.I)
_LINK_OR_PICTURE = re.compile(rf"(?P<link><a .*?</a>)|{_PICTURE.pattern}", re.I | re.S)


def without_remote_pictures(html: str) -> str:
    return _LINK_OR_PICTURE.sub(_as_link, html) if "<img" in html else html


def _as_link(found: re.Match[str]) -> str:
    if found["link"]:
        return _PICTURE.sub(_words, found["link"])
    return f'<a href="{found["address"]}" rel="nofollow noopener noreferrer">{_words(found)}</a>'


def _words(found: re.Match[str]) -> str:
    where = escape(_("picture at %(site)s"), quote=False) % {"site": found["site"]}
    # A description may hold < and >, which an attribute need not escape.
    words = found["words"].replace("<", "&lt;").replace(">", "&gt;")
    return f"{words} ({where})".strip()
