from django.apps import AppConfig


class PostsConfig(AppConfig):
    name = "posts"

    def ready(self) -> None:
        from campaigns.signals import campaign_started
        from posts.actions.scenes import open_table_talk

        campaign_started.connect(open_table_talk)
