from django.urls import path

from characters.hitos import views

app_name = "hitos"
urlpatterns = [
    path("cults/", views.cults, name="cults"),
    path("cults/new/", views.found, name="found"),
    path("cults/<slug:cult_key>/", views.cult, name="cult"),
    path("cults/<slug:cult_key>/change/", views.change, name="change"),
    path("cults/<slug:cult_key>/join/", views.join, name="join"),
    path("cults/<slug:cult_key>/leave/", views.leave, name="leave"),
]
