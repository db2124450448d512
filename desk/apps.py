from django.apps import AppConfig
from django.db.models.signals import post_delete


class DeskConfig(AppConfig):
    name = "desk"

    def ready(self) -> None:
        from desk.models import PreparedPost
        from desk.prepared import notifying
        from notices import rendering
        from notices.models import Kind

        rendering.register(Kind.NOT_PUBLISHED, notifying.render_notice)
        post_delete.connect(notifying.forget, sender=PreparedPost)
