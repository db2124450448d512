from django.contrib import admin
from django.urls import include, path, re_path

from candil import views

urlpatterns = [
    path("accounts/", include("candil.accounts.urls")),
    re_path(r"^health/?$", views.health, name="health"),
    path("admin/", admin.site.urls),
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("", include("posts.urls")),
]
