from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "notices"

    def ready(self) -> None:
        from notices.collecting import remind
        from posts.actions.deadlines import reminded

        reminded.connect(remind)
