from django.urls import include, path

from candil.demo import visitors

urlpatterns = [
    path("demo/gm/", visitors.enter, {"name": visitors.GM}, name="demo_gm"),
    path("demo/player/", visitors.enter, {"name": visitors.PLAYER}, name="demo_player"),
    path("", include("candil.urls")),
]
