from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "candil.notices"
    label = "notices"

    def ready(self) -> None:
        from candil.notices.following import remind
        from posts.waiting.deadlines import reminded

        reminded.connect(remind)
