from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import password_changed, password_reset

        from accounts import history

        password_changed.connect(history.password_was_changed)
        password_reset.connect(history.password_was_reset)
