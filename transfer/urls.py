from django.urls import path

from transfer.archive import views as archive
from transfer.own_data import views as own_data
from transfer.spreadsheet import views as spreadsheet

app_name = "transfer"
urlpatterns = [
    path("accounts/data/", own_data.download, name="own_data"),
    path("import/", archive.upload, name="import"),
    path("c/<slug:campaign_key>/archive/", archive.export, name="export"),
    path("c/<slug:campaign_key>/move-in/", spreadsheet.upload, name="upload_posts"),
    path("c/<slug:campaign_key>/move-in/review/", spreadsheet.review, name="review_posts"),
]
