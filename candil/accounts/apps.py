from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "candil.accounts"
    label = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import password_changed, password_reset

        from campaigns.signals import gm_replaced
        from candil.accounts import history

        gm_replaced.connect(history.gm_was_replaced)
        password_changed.connect(history.password_was_changed)
        password_reset.connect(history.password_was_reset)
