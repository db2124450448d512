"""Hundreds of tests set the same table. Sending its SQL again spares them the ORM's work."""

import pickle

from django.db import connection

_recorded = {}


def replayed(build, name):
    """What `build` returns. It must write only to the database, and do the same whenever `name` is the same.

    The rows keep the keys and the dates of the first time.
    """
    if connection.vendor != "sqlite" or not connection.in_atomic_block:
        return build()
    with connection.cursor() as cursor:
        # From the same counters, the rows get the same ids.
        key = (name, *cursor.execute("SELECT name, seq FROM sqlite_sequence ORDER BY name"))
        if key not in _recorded:
            return _record(build, key)
        writes, built = _recorded[key]
        for sql, params, many in writes:
            (cursor.executemany if many else cursor.execute)(sql, params).fetchall()
    return pickle.loads(built)


def _record(build, key):
    writes = []

    def noting(execute, sql, params, many, context):
        done = execute(sql, params, many, context)
        if not sql.lstrip().startswith("SELECT"):
            writes.append((sql, params, many))
        return done

    with connection.execute_wrapper(noting):
        built = build()
    _recorded[key] = writes, pickle.dumps(built)
    return built
