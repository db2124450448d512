from django.apps import AppConfig


class HitosConfig(AppConfig):
    name = "characters.hitos"
    label = "hitos"
    verbose_name = "Hitos"
