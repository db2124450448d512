from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate

from chronicle.search import index


class ChronicleConfig(AppConfig):
    name = "chronicle"

    def ready(self) -> None:
        connection_created.connect(index.register_sqlite_function)
        post_migrate.connect(index.repair, sender=self)
