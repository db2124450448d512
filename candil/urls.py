from typing import Any

from django.contrib import admin
from django.urls import include, path, re_path

import campaigns.urls
from candil import installing, leaving, views
from candil.backups import views as backups
from notices import home
from recruiting.views import door

# The home page is in `recruiting` and `notices`, but is named "campaigns:home" so that the apps below can link to it.
at_the_table: list[Any] = [
    path("", door.home, name="home"),
    path("read/", home.mark_all_read, name="mark_all_read"),
    *campaigns.urls.urlpatterns,
]

urlpatterns = [
    path("", include("posts.urls")),  # first, being the most asked for
    path("accounts/site/backup/", backups.download, name="download_backup"),
    path("accounts/delete/", leaving.delete, name="delete_account"),
    path("accounts/", include("accounts.urls")),
    re_path(r"^health/?$", views.health, name="health"),
    path("jobs/", include("jobs.urls")),
    path("manual/", include("candil.manual.urls")),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
    path("notices/push/", include("notices.push.urls")),
    path("", include("notices.chats.urls")),
    path("notices/", include("notices.urls")),
    path("admin/", admin.site.urls),
    path("", include((at_the_table, "campaigns"))),
    path("", include("characters.urls")),
    path("", include("posts.rulebook.urls")),
    path("", include("posts.rulebook.game.urls")),
    path("", include("chronicle.books.urls")),
    path("", include("transfer.urls")),
    path("", include("chronicle.urls")),
    path("", include("desk.urls")),
    path("", include("recruiting.urls")),
]

handler500 = views.server_error
