"""The full-text index: beside each table with text, another with its words, which triggers keep in step.

So nothing that writes a post, one at a time or in bulk, has to know that search exists.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connections, transaction

from chronicle.search.words import BREAKS, IGNORED, folded
from core.sql import table_names

FOLD = "chronicle_words"


@dataclass(frozen=True)
class Index:
    source: str
    columns: Sequence[str] = ("plain",)

    @property
    def table(self) -> str:
        return f"words_of_{self.source}"

    def words(self, row: str) -> str:
        return FOLD + "(" + " || ' ' || ".join(f"{row}.{column}" for column in self.columns) + ")"

    @property
    def changed(self) -> str:
        return " OR ".join(f"old.{column} <> new.{column}" for column in self.columns)

    def refill(self, column: str) -> str:
        return f"INSERT INTO {self.table} (rowid, {column}) SELECT id, {self.words(self.source)} FROM {self.source}"


POSTS = Index("posts_post")
PASSAGES = Index("posts_passage")
PAGES = Index("chronicle_page", ("title", "plain"))
PAGE_PASSAGES = Index("chronicle_pagepassage")
INDEXES = (POSTS, PASSAGES, PAGES, PAGE_PASSAGES)
TRIGGER_EVENTS = ("insert", "update", "delete")


def register_sqlite_function(connection: Any, **sent: Any) -> None:
    """FTS5's own folding knows only Latin accents, and would find other things than PostgreSQL does."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.connection.create_function(FOLD, 1, folded, deterministic=True)


def _on_sqlite(index: Index) -> Iterator[str]:
    table, source = index.table, index.source
    add = f"INSERT INTO {table} (rowid, words) VALUES (new.id, {index.words('new')});"
    drop = f"INSERT INTO {table} ({table}, rowid, words) VALUES ('delete', old.id, {index.words('old')});"
    yield f"CREATE VIRTUAL TABLE {table} USING fts5(words, content='', columnsize=0, tokenize='ascii')"
    yield index.refill("words")
    yield f"CREATE TRIGGER {table}_insert AFTER INSERT ON {source} BEGIN {add} END"
    yield f"CREATE TRIGGER {table}_update AFTER UPDATE ON {source} WHEN {index.changed} BEGIN {drop} {add} END"
    yield f"CREATE TRIGGER {table}_delete AFTER DELETE ON {source} BEGIN {drop} END"


def _on_postgresql(index: Index) -> Iterator[str]:
    table, source = index.table, index.source
    bare = f"regexp_replace(normalize($1, NFKD), '{IGNORED}', '', 'g')"
    yield f"""
        CREATE OR REPLACE FUNCTION {FOLD}(text) RETURNS text LANGUAGE sql IMMUTABLE
        RETURN replace(lower(regexp_replace(' ' || {bare} || ' ', '(?:{BREAKS}| )+', ' ', 'g')), 'ς', 'σ')"""
    # A tsvector forgets where the words of a long text stand, so phrases are looked for in `spaced`.
    yield f"""
        CREATE TABLE {table} (
            rowid bigint PRIMARY KEY,
            spaced text NOT NULL,
            words tsvector GENERATED ALWAYS AS (to_tsvector('simple', spaced)) STORED
        )"""
    yield index.refill("spaced")
    yield f"CREATE INDEX {table}_gin ON {table} USING gin (words) WITH (gin_pending_list_limit = 512)"
    # The schema is named because a restored dump runs with an empty search path.
    yield f"""
        CREATE FUNCTION {table}_follow() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN
            IF TG_OP = 'DELETE' THEN
                DELETE FROM {table} WHERE rowid = old.id;
            ELSE
                INSERT INTO {table} VALUES (new.id, {index.words("new")})
                ON CONFLICT (rowid) DO UPDATE SET spaced = excluded.spaced;
            END IF;
            RETURN NULL;
        END $$"""
    for moment in TRIGGER_EVENTS:
        when = f"WHEN ({index.changed})" if moment == "update" else ""
        yield (
            f"CREATE TRIGGER {table}_{moment} AFTER {moment} ON {source} "
            f"FOR EACH ROW {when} EXECUTE FUNCTION {table}_follow()"
        )


def _removal(index: Index, vendor: str) -> Iterator[str]:
    if vendor == "sqlite":
        yield from (f"DROP TRIGGER IF EXISTS {index.table}_{moment}" for moment in TRIGGER_EVENTS)
    else:
        yield f"DROP FUNCTION IF EXISTS {index.table}_follow CASCADE"
    yield f"DROP TABLE IF EXISTS {index.table}"


def install(connection: Any) -> None:
    """Rebuild each index that lacks a trigger, since it may have missed a write."""
    sqlite = connection.vendor == "sqlite"
    with transaction.atomic(connection.alias), connection.cursor() as cursor:
        cursor.execute("SELECT name FROM sqlite_master" if sqlite else "SELECT tgname FROM pg_trigger")
        present = {name for (name,) in cursor.fetchall()}
        for index in INDEXES:
            if not present.issuperset(f"{index.table}_{moment}" for moment in TRIGGER_EVENTS):
                creation = _on_sqlite(index) if sqlite else _on_postgresql(index)
                for statement in (*_removal(index, connection.vendor), *creation):
                    cursor.execute(statement)


def remove(connection: Any) -> None:
    with connection.cursor() as cursor:
        for index in INDEXES:
            for statement in _removal(index, connection.vendor):
                cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute(f"DROP FUNCTION IF EXISTS {FOLD}")


def repair(using: str, **sent: Any) -> None:
    """After migrating: to alter a table on SQLite, Django makes it again, without its triggers."""
    if POSTS.table in table_names(using):
        install(connections[using])
