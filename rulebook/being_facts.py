"""A being's groups, traits, counters and body in words, a line for each."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _

from rulebook import labels
from rulebook.labels import localized
from rules.book import Being
from rules.book.beings import called


def _groups(being: Being) -> Iterator[str]:
    for one in being.own_groups:
        said = _("%(name)s: %(dots)s dots to start with, up to %(highest)s in one")
        yield said % {"name": localized(one.name), "dots": one.rules.dots, "highest": one.rules.highest}


def _traits(being: Being) -> Iterator[str]:
    """Those that work alike share a line."""
    alike = defaultdict(list)
    for one in being.own_traits:
        group = called(one.rules.group, being.own_groups)
        alike[group and group.name, one.rules.starts, one.rules.most, one.rules.cost].append(localized(one.name))
    for (heading, starts, most, cost), names in alike.items():
        said = _("%(names)s (from %(starts)s to %(most)s; a dot costs its rating × %(cost)s)")
        line = said % {"names": ", ".join(names), "starts": starts, "most": most, "cost": cost}
        yield f"{localized(heading)}: {line}" if heading else line


def _counters(being: Being) -> Iterator[str]:
    for one in being.fuels:
        trait, most, per_round = being.trait(one.rules.trait), one.rules.most, one.rules.per_round
        name = localized(one.name)
        if trait:
            name = _("%(name)s, by %(trait)s") % {"name": name, "trait": localized(trait.name)}
        yield _("%(name)s: holds %(amounts)s") % {"name": name, "amounts": " · ".join(map(str, most))}
        if per_round:
            yield _("Spent in a round of a fight: %(amounts)s") % {"amounts": " · ".join(map(str, per_round))}


def _body(being: Being) -> Iterator[str]:
    yield " · ".join(str(labels.BODY[key]) for key in being.body)


LINES: dict[str, Callable[[Being], Iterator[str]]] = {
    "groups": _groups,
    "traits": _traits,
    "counters": _counters,
    "body": _body,
}
