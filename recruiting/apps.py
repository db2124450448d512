from django.apps import AppConfig
from django.db.models.signals import post_delete


class RecruitingConfig(AppConfig):
    name = "recruiting"

    def ready(self) -> None:
        from campaigns.signals import gm_seated
        from notices import rendering
        from notices.models import Kind
        from recruiting import notifying
        from recruiting.actions.people import close_blocked_applications
        from recruiting.actions.pictures import delete_file
        from recruiting.actions.reports import delete_pictures
        from recruiting.models import Application, Picture, Report

        rendering.register(Kind.APPLICATION, notifying.render_notice)
        gm_seated.connect(close_blocked_applications)
        post_delete.connect(notifying.forget, sender=Application)
        post_delete.connect(delete_file, sender=Picture)
        post_delete.connect(delete_pictures, sender=Report)
