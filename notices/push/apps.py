from django.apps import AppConfig


class PushConfig(AppConfig):
    name = "notices.push"

    def ready(self) -> None:
        from allauth.account.signals import password_changed, password_reset
        from django.contrib.auth.signals import user_logged_out
        from django.db.models.signals import post_save

        from accounts.models import AccountEvent
        from jobs import queue
        from notices import storage
        from notices.push import actions

        storage.stored.connect(actions.queue_notices)
        post_save.connect(actions.queue_account_event, AccountEvent)
        queue.ended.connect(actions.queue_job)
        user_logged_out.connect(actions.forget_this_device)
        password_changed.connect(actions.forget_other_devices)
        password_reset.connect(actions.forget_other_devices)
