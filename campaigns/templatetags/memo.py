"""`{% memo viewer.campaign.key tab %}…{% endmemo %}` draws its content once for each language and set of those values.

Django's own `{% cache %}` trusts its key to name all that the content reads, and one that is forgotten shows a reader
somebody else's page. Here the content is given the named values and nothing else, and asking for more is an error.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.template.base import NodeList, Parser, Token
from django.utils.functional import Promise
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()

MOST_KEPT = 256


class NotInTheKey(Exception):
    pass


class Only(dict[str, Any]):
    """Notes what it was asked for in vain, since templates take a missing value for an empty one."""

    def __init__(self, missed: list[str]) -> None:
        self.missed = missed

    def __missing__(self, name: str) -> None:
        self.missed.append(name)
        raise KeyError(name)


class Scope(template.Context):
    def __init__(self, given: Only) -> None:
        super().__init__(dict(given))
        self.missed = given.missed

    def __getitem__(self, name: Any) -> Any:
        if name not in self:
            self.missed.append(name)
        return super().__getitem__(name)


def plain(value: Any) -> Any:
    """Equal keys must draw the same. A model equals itself after a change, and safe HTML equals the same text."""
    if isinstance(value, str | Promise):
        return "".join(str(value))
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    if isinstance(value, frozenset):
        return frozenset(map(plain, value))
    if value is None or isinstance(value, int):
        return value
    raise TypeError(f"A memo takes text, whole numbers, None, and tuples or frozen sets, not {type(value).__name__}.")


class Memo(template.Node):
    # It holds no block, and every page would look through it for one.
    child_nodelists = ()

    def __init__(self, paths: Sequence[str], content: NodeList) -> None:
        self.variables, self.nodelist = [template.Variable(path) for path in paths], content
        self.drawn = lru_cache(MOST_KEPT, typed=True)(self._draw)

    def render(self, context: template.Context) -> SafeString:
        assert context.template
        return self.drawn(context.template.engine, get_language(), *(_value(one, context) for one in self.variables))

    def _draw(self, engine: template.Engine, language: str, *values: Any) -> SafeString:
        missed: list[str] = []
        given = Only(missed)
        for variable, value in zip(self.variables, values, strict=True):
            *parents, name = str(variable).split(".")
            holder = given
            for parent in parents:
                holder = holder.setdefault(parent, Only(missed))
            holder[name] = plain(value)
        content = template.Template("", self.origin, engine=engine)
        content.nodelist = self.nodelist
        html = content.render(Scope(given))
        if missed:
            raise NotInTheKey(f"The memo in {self.origin} reads {', '.join(missed)} without naming it.")
        return html


def _value(variable: template.Variable, context: template.Context) -> Any:
    """Not `resolve`, which reaches each attribute by way of an exception."""
    first, *rest = variable.lookups or ()
    try:
        value = context[first]
        for name in rest:
            value = value[name] if isinstance(value, dict) else getattr(value, name)
    except (KeyError, AttributeError):
        return None
    return value() if callable(value) else value


@register.tag
def memo(parser: Parser, token: Token) -> Memo:
    content = parser.parse(("endmemo",))
    parser.delete_first_token()
    return Memo(token.split_contents()[1:], content)
