from django.urls import path

from transfer.archive import views

app_name = "archive"
urlpatterns = [
    path("import/", views.bring_in, name="import"),
    path("c/<slug:campaign_key>/archive/", views.export, name="export"),
]
