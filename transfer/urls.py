from django.urls import path

from transfer.archive import views as archive
from transfer.own_data import views as own_data
from transfer.past_posts import views as past_posts
from transfer.rulebook import views as rulebook

app_name = "transfer"
urlpatterns = [
    path("accounts/data/", own_data.download, name="own_data"),
    path("import/", archive.upload, name="import"),
    path("c/<slug:campaign_key>/archive/", archive.export, name="export"),
    path("c/<slug:campaign_key>/move-in/", past_posts.upload, name="upload_posts"),
    path("c/<slug:campaign_key>/move-in/review/", past_posts.review, name="review_posts"),
    path("c/<slug:campaign_key>/move-in/<slug:import_key>/undo/", past_posts.undo, name="undo_import"),
    path("c/<slug:campaign_key>/rulebook/export/", rulebook.export, name="export_rulebook"),
    path("c/<slug:campaign_key>/rulebook/import/", rulebook.upload, name="upload_rulebook"),
    path("c/<slug:campaign_key>/rulebook/import/review/", rulebook.review, name="review_rulebook"),
]
