from django.urls import include, path

from recruiting.views import adverts, applications, door, guide, newcomer, people, reports, thread

an_advert = [
    path("", adverts.advert, name="advert"),
    path("cover/<str:stem>/", adverts.cover, name="cover"),
    path("preview.jpg", adverts.preview, name="preview"),
    path("apply/", applications.apply, name="apply"),
    path("report/", reports.of_advert, name="report_advert"),
]

an_application = [
    path("", thread.thread, name="application"),
    path("pictures/", thread.upload, name="upload"),
    path("pictures/<slug:picture_key>/", thread.picture, name="picture"),
    path("accept/", applications.accept, name="accept"),
    path("waiting-list/", applications.waitlist, name="waitlist"),
    path("decline/", applications.decline, name="decline"),
    path("withdraw/", applications.withdraw, name="withdraw"),
    path("character/", guide.start, name="propose"),
    path("character/discard/", guide.discard, name="discard"),
    path("character/guide/<slug:step_key>/", guide.step, name="step"),
    path("messages/<slug:message_key>/report/", reports.of_message, name="report_message"),
]

inside_a_campaign = [
    path("advert/", adverts.manage, name="manage"),
    path("advert/edit/", adverts.edit, name="edit_advert"),
    path("so-far/", newcomer.story_so_far, name="story_so_far"),
    path("s/<slug:scene_key>/p/<slug:post_key>/report/", reports.of_post, name="report_post"),
]

app_name = "recruiting"
urlpatterns = [
    path("games/", door.games, name="games"),
    path("games/try/", door.try_a_roll, name="try"),
    path("adverts/<slug:advert_key>/", include(an_advert)),
    path("applications/<slug:application_key>/", include(an_application)),
    path("c/<slug:campaign_key>/", include(inside_a_campaign)),
    path("people/<str:name>/", people.profile, name="profile"),
    path("people/<str:name>/block/", people.block, name="block"),
    path("people/<str:name>/report/", reports.of_profile, name="report_profile"),
    path("accounts/profile/", people.edit, name="edit_profile"),
    path("accounts/profile/unblock/", people.unblock, name="unblock"),
    path("accounts/site/signup/adverts/", adverts.allow_signup, name="allow_signup"),
    path("accounts/site/reports/", reports.queue, name="reports"),
    path("accounts/site/reports/<slug:report_key>/<int:number>/", reports.picture, name="report_picture"),
]
