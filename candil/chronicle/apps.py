from django.apps import AppConfig


class ChronicleConfig(AppConfig):
    name = "candil.chronicle"
    label = "chronicle"
