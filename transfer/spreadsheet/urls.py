from django.urls import path

from transfer.spreadsheet import views

app_name = "moving_in"
urlpatterns = [
    path("c/<slug:campaign_key>/move-in/", views.upload, name="upload"),
    path("c/<slug:campaign_key>/move-in/review/", views.review, name="review"),
]
