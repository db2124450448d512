from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created

WATCH_CLIENT = """
    SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = '60s'
"""


def ask_to_be_watched(connection: Any, **sent: Any) -> None:
    """A machine that loses power says no goodbye. By default, PostgreSQL would keep its locks for two hours."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.connection.execute(WATCH_CLIENT)


class CandilConfig(AppConfig):
    name = "candil"

    def ready(self) -> None:
        connection_created.connect(ask_to_be_watched)
