"""Asking the index, in each database's own way."""

from collections.abc import Sequence

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from chronicle.search.index import POSTS, Index
from chronicle.search.words import Term
from posts.models import Post

# PostgreSQL's index gives matches in no order. A common word is found sooner by reading this many of the newest rows.
RECENT = 1500
MATCHES_A_QUERY = 500


def _condition(index: Index, terms: Sequence[Term]) -> tuple[str, list[str]]:
    """SQL and its parameters. Folded words hold no punctuation, so none can act as an operator."""
    if connection.vendor == "sqlite":
        asked = (f'"{" ".join(term.words)}"{"*" * term.open_ended}' for term in terms)
        return f"{index.table} MATCH %s", [" ".join(asked)]
    words = " & ".join(f"'{word}'{':*' * term.open_ended}" for term in terms for word in term.words)
    phrases = [term.spaced for term in terms if len(term.words) > 1]
    return "words @@ to_tsquery('simple', %s)" + " AND strpos(spaced, %s) > 0" * len(phrases), [words, *phrases]


def matching(index: Index, terms: Sequence[Term]) -> RawSQL:
    """A subquery of the ids that match, for use with `pk__in`."""
    condition, asked = _condition(index, terms)
    return RawSQL(f"SELECT rowid FROM {index.table} WHERE {condition}", asked)


def newest_matches(posts: QuerySet[Post], terms: Sequence[Term], ids: range, limit: int) -> list[int]:
    """The highest ids among these posts whose prose has the terms.

    The index leads and stops at the limit. Left to themselves, both planners read every post for some words.
    """
    condition, asked = _condition(POSTS, terms)
    table, within = POSTS.table, f"rowid >= {ids.start:d} AND rowid < {ids.stop:d}"
    if connection.vendor == "sqlite":
        ways = [f"rowid FROM {table} WHERE {within} AND {condition}"]
    else:
        # "+ 0" keeps the planner from walking the primary key.
        recent = f"SELECT * FROM {table} WHERE {within} ORDER BY rowid DESC LIMIT {RECENT}"
        every = f"rowid + 0 FROM {table} WHERE {within.replace('rowid', 'rowid + 0')} AND {condition}"
        ways = [f"rowid FROM ({recent}) recent WHERE {condition}", every]
    for way in ways:
        found: list[int] = []
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {way} ORDER BY 1 DESC", asked)
            while len(found) < limit and (batch := [pk for (pk,) in cursor.fetchmany(MATCHES_A_QUERY)]):
                found += posts.filter(pk__in=batch).order_by("-pk").values_list("pk", flat=True)[: limit - len(found)]
        if len(found) == limit:
            break
    return found
