from django.urls import include, path

from desk.prepared import builder
from desk.prepared import views as prepared
from desk.screen import views as screen

inside_a_campaign = [
    path("screen/", screen.screen, name="screen"),
    path("screen/notes/", screen.pick_note, name="pick_note"),
    path("screen/notes/<slug:subject_key>/", screen.note, name="note"),
    path("prepared/new/", prepared.edit, name="prepare"),
    path("prepared/roll/", builder.build, name="builder"),
    path("prepared/roll/<slug:scene_key>/", builder.build, name="builder"),
    path("prepared/suggest/", builder.suggest, name="suggest"),
    path("prepared/suggest/<slug:scene_key>/", builder.suggest, name="suggest"),
    path("prepared/<slug:prepared_key>/", prepared.edit, name="prepared"),
    path("prepared/<slug:prepared_key>/publish/", prepared.publish, name="publish"),
    path("prepared/<slug:prepared_key>/delete/", prepared.delete, name="delete"),
    path("s/<slug:scene_key>/prepare/", prepared.from_composer, name="from_composer"),
]

app_name = "desk"
urlpatterns = [path("c/<slug:campaign_key>/", include(inside_a_campaign))]
