from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_delete, post_migrate

from chronicle.search import index


class ChronicleConfig(AppConfig):
    name = "chronicle"

    def ready(self) -> None:
        from chronicle.pages import unread
        from posts.models import Holding
        from posts.worlds.handouts import handed_out

        handed_out.connect(unread.mark_given)
        post_delete.connect(unread.unmark_lost, sender=Holding)
        connection_created.connect(index.register_sqlite_function)
        post_migrate.connect(index.repair, sender=self)
