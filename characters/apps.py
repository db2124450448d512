from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaigns.signals import member_left
        from characters.actions.manage import take_from_leaver

        member_left.connect(take_from_leaver)
