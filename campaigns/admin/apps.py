from django.contrib.admin.apps import AdminConfig


class GameMasterAdminConfig(AdminConfig):
    default_site = "campaigns.admin.site.GameMasterSite"
