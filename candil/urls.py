from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("accounts/", include("candil.accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("i18n/", include("django.conf.urls.i18n")),
    path("admin/", admin.site.urls),
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("", include("posts.urls")),
]
