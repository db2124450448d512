from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class WodConfig(AppConfig):
    name = "characters.wod"
    label = "wod"
    verbose_name = _("World of Darkness")

    def ready(self) -> None:
        from characters.wod.rulebook import WodRulebook
        from rulebook.sections import BY_SYSTEM

        BY_SYSTEM[self.label] = WodRulebook()
