from django.urls import include, path

from campaigns.views import deleting, face, invitations, safety, secrets, settings, table

inside_a_campaign = [
    path("settings/", settings.change, name="settings"),
    path("settings/face/", face.change, name="face"),
    path("cover/<str:stem>/", face.cover, name="cover"),
    path("settings/secrets/", secrets.open_all, name="open_secrets"),
    path("settings/delete/", deleting.delete, name="delete"),
    path("restore/", deleting.restore, name="restore"),
    path("view-as/", secrets.view_as, name="view_as"),
    path("safety/", safety.page, name="safety"),
    path("table/", table.table, name="table"),
    path("table/leave/", table.leave, name="leave"),
    path("table/<slug:member_key>/role/", table.change_role, name="change_role"),
    path("table/<slug:member_key>/remove/", table.remove, name="remove"),
    path("table/<slug:member_key>/invite/", invitations.invite_back, name="invite_back"),
    path("table/<slug:member_key>/give-up/", invitations.give_up_seat, name="give_up_seat"),
    path("invitations/new/", invitations.invite, name="invite"),
    path("invitations/<slug:invitation_key>/revoke/", invitations.revoke, name="revoke"),
]

urlpatterns = [
    path("start/", settings.start, name="start"),
    path("join/<slug:token>/", invitations.accept, name="invitation"),
    path("c/<slug:campaign_key>/", include(inside_a_campaign)),
]
