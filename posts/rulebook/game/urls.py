from django.urls import include, path

from posts.rulebook.game import views

pages = [
    path("sheet/", views.sheet, name="sheet"),
    path("sheet/field/", views.field, name="field"),
    path("sheet/field/remove/", views.remove_field, name="remove_field"),
    path("sheet/group/", views.group, name="group"),
    path("sheet/arrange/", views.arrange, name="arrange"),
    path("check/", views.check, name="check"),
]

app_name = "game"
urlpatterns = [path("c/<slug:campaign_key>/game/", include(pages))]
