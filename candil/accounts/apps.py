from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "candil.accounts"
    label = "accounts"
