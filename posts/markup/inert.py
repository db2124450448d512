"""The same markup where no tag runs, so that a page can explain one."""

from dataclasses import replace

from posts.markup.written import ParsedPost, parse
from rules.refusals import Refused


class _NoVerbs:
    def opens(self, inside: str) -> bool:
        return False

    def nearly(self, inside: str) -> str | None:
        return None


def parse_inert(text: str) -> ParsedPost:
    """Render it with its references `as_text`. Raises Refused."""
    try:
        return parse(text, _NoVerbs())
    except Refused as error:
        if error.refusal.code != "markup.hidden_not_run":
            raise
        raise Refused(replace(error.refusal, code="markup.hidden_example")) from error
