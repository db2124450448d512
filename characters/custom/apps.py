from django.apps import AppConfig


class CustomConfig(AppConfig):
    name = "characters.custom"
    label = "custom"

    def ready(self) -> None:
        from characters.custom.sections import GameSections
        from rulebook.sections import BY_SYSTEM

        BY_SYSTEM["custom"] = GameSections()
