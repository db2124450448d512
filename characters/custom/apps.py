from django.apps import AppConfig


class CustomConfig(AppConfig):
    name = "characters.custom"
    label = "custom"

    def ready(self) -> None:
        from campaigns.models import GAME_NAMES
        from characters.custom.naming import game_name
        from characters.custom.sections import GameSections
        from rulebook.sections import BY_SYSTEM

        BY_SYSTEM["custom"] = GameSections()
        GAME_NAMES["custom"] = game_name
