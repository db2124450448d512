from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CampaignsConfig(AppConfig):
    name = "campaigns"
    verbose_name = _("Campaigns")

    def ready(self) -> None:
        from accounts.signals import user_suspended
        from campaigns.actions import end_invitations_known_to

        user_suspended.connect(end_invitations_known_to)
