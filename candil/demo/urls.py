from django.urls import include, path

from candil.demo import views, visitors

urlpatterns = [
    path("demo/gm/", views.enter, {"name": visitors.GM}, name="demo_gm"),
    path("demo/player/", views.enter, {"name": visitors.PLAYER}, name="demo_player"),
    path("demo/tour/<int:number>/", views.step, name="demo_step"),
    path("demo/tour/end/", views.end_tour, name="demo_end"),
    path("", include("candil.urls")),
]
