from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaigns.signals import member_left
        from characters.actions.manage import return_characters_to_gm
        from characters.belongings.actions import let_go_of
        from rulebook.signals import entries_deleted

        member_left.connect(return_characters_to_gm)
        entries_deleted.connect(let_go_of)
