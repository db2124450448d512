from importlib.util import find_spec

from django.urls import include, path

from characters.views import cast, manage, sheet
from rules.systems import SYSTEMS

one_character = [
    path("", sheet.sheet, name="sheet"),
    path("copy/", manage.copy, name="copy"),
    path("hand-over/", manage.hand_over, name="hand_over"),
    path("delete/", manage.remove, name="remove"),
    path("tools/<slug:tool>/", manage.one_click, name="one_click"),
    path("portrait/<str:stem>/", cast.portrait, name="portrait"),
]

own_pages = [f"characters.{key}.urls" for key in SYSTEMS if find_spec(f"characters.{key}")]

inside_a_campaign = [
    path("characters/", cast.cast, name="list"),
    path("characters/add/", manage.add, name="add"),
    path("characters/<slug:key>/", include(one_character)),
    *(path("", include(module)) for module in own_pages if find_spec(module)),
]

app_name = "characters"
urlpatterns = [path("c/<slug:campaign_key>/", include(inside_a_campaign))]
