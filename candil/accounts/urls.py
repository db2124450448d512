from django.urls import include, path

from candil.accounts.views import entrance, leaving, preferences, site

own = [
    path("welcome/<slug:token>/", entrance.welcome, name="welcome"),
    path("preferences/", preferences.preferences, name="preferences"),
    path("data/", leaving.download, name="download"),
    path("delete/", leaving.delete, name="delete"),
    path("site/", site.site, name="site"),
    path("site/signup/", site.open_signup, name="open_signup"),
    path("site/links/<int:pk>/revoke/", site.revoke_link, name="revoke_link"),
    path("site/users/<int:pk>/reset/", site.reset_link, name="reset_link"),
    path("site/users/<int:pk>/suspend/", site.suspend, name="suspend"),
    path("site/users/<int:pk>/owner/", site.make_owner, name="make_owner"),
]

urlpatterns = [
    path("", include((own, "accounts"))),
    path("language/", preferences.set_language, name="set_language"),
    # These stand in front of allauth's views at the same addresses, and so answer to its URL names.
    path("signup/", entrance.SignupView.as_view()),
    path("password/reset/", entrance.PasswordResetView.as_view()),
    path("email/", preferences.email),
    path("", include("allauth.urls")),
]
