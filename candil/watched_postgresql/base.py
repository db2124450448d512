"""Django's PostgreSQL backend, which finds a broken connection without a trip to the server for each request."""

import select
from typing import Any

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        while True:
            connection = super().get_new_connection(conn_params)
            if not self.pool or not _was_hung_up_on(connection):
                return connection
            # The pool replaces it.
            connection.close()
            self.pool.putconn(connection)


def _was_hung_up_on(connection: Any) -> bool:
    """A server has nothing else to say to an idle connection. If it vanishes, TCP's keep-alive says so for it."""
    if not hasattr(select, "poll"):  # Windows, whose select() has no limit on the socket's number
        return bool(select.select([connection], [], [], 0)[0])
    watcher = select.poll()
    watcher.register(connection, select.POLLIN)
    return bool(watcher.poll(0))
