from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaigns.signals import member_left
        from characters.actions.manage import return_characters_to_gm

        member_left.connect(return_characters_to_gm)
