from django.apps import AppConfig


class HitosConfig(AppConfig):
    name = "characters.hitos"
    label = "hitos"
    verbose_name = "Hitos"

    def ready(self) -> None:
        from characters.hitos.rulebook import HitosRulebook
        from rulebook.sections import BY_SYSTEM

        BY_SYSTEM[self.label] = HitosRulebook()
