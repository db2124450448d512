from django.urls import include, path

from campaigns.views import home, invitations, secrets, settings, table

inside_a_campaign = [
    path("settings/", settings.change, name="settings"),
    path("settings/secrets/", secrets.open_all, name="open_secrets"),
    path("view-as/", secrets.view_as, name="view_as"),
    path("table/", table.table, name="table"),
    path("table/leave/", table.leave, name="leave"),
    path("table/<slug:member_key>/role/", table.change_role, name="change_role"),
    path("table/<slug:member_key>/remove/", table.remove, name="remove"),
    path("invitations/new/", invitations.invite, name="invite"),
    path("invitations/<slug:invitation_key>/revoke/", invitations.revoke, name="revoke"),
]

app_name = "campaigns"
urlpatterns = [
    path("", home.home, name="home"),
    path("start/", settings.start, name="start"),
    path("join/<slug:token>/", invitations.accept, name="invitation"),
    path("c/<slug:campaign_key>/", include(inside_a_campaign)),
]
