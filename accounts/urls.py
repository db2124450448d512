from django.urls import include, path

from accounts.views import entrance, history, owners, preferences, site

own = [
    path("welcome/<slug:token>/", entrance.welcome, name="welcome"),
    path("preferences/", preferences.preferences, name="preferences"),
    path("history/", history.own, name="history"),
    path("site/", site.site, name="site"),
    path("site/signup/", site.open_signup, name="open_signup"),
    path("site/links/<int:pk>/revoke/", site.revoke_link, name="revoke_link"),
    path("site/users/<int:pk>/reset/", owners.reset_link, name="reset_link"),
    path("site/users/<int:pk>/suspend/", owners.suspend, name="suspend"),
    path("site/users/<int:pk>/owner/", owners.make_owner, name="make_owner"),
    path("site/users/<int:pk>/owner/remove/", owners.unmake_owner, name="unmake_owner"),
    path("site/history/", history.site, name="site_history"),
]

urlpatterns = [
    path("", include((own, "accounts"))),
    path("language/", preferences.set_language, name="set_language"),
    # These override allauth's views at the same addresses, so allauth's URL names lead to them.
    path("signup/", entrance.SignupView.as_view()),
    path("password/reset/", entrance.PasswordResetView.as_view()),
    path("email/", preferences.email),
    path("", include("allauth.urls")),
]
