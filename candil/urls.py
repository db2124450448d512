from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path

import campaigns.urls
from candil import deleting, home, views
from candil.backups import views as backups

# The home page reads from every app, so it lives here; the apps below reach it by a name of their own.
at_the_table: list[URLPattern | URLResolver] = [
    path("", home.home, name="home"),
    path("read/", home.mark_all_read, name="mark_all_read"),
    *campaigns.urls.urlpatterns,
]

urlpatterns = [
    path("", include("posts.urls")),  # first, being the most asked for
    path("accounts/site/backup/", backups.download, name="download_backup"),
    path("accounts/", include("accounts.urls")),
    re_path(r"^health/?$", views.health, name="health"),
    path("jobs/", include("jobs.urls")),
    path("notices/", include("notices.urls")),
    path("c/<slug:campaign_key>/settings/delete/", deleting.delete, name="delete_campaign"),
    path("c/<slug:campaign_key>/restore/", deleting.restore, name="restore_campaign"),
    path("admin/", admin.site.urls),
    path("", include((at_the_table, "campaigns"))),
    path("", include("characters.urls")),
    path("", include("transfer.archive.urls")),
    path("", include("chronicle.books.urls")),
    path("", include("transfer.spreadsheet.urls")),
    path("", include("chronicle.urls")),
]

handler500 = views.server_error
