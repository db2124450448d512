from importlib.util import find_spec
from typing import Any

from django.urls import include, path

from characters.views import approval, belongings, cast, experience, guide, house_rules, manage, sheet
from rules.systems import SYSTEMS

one_character = [
    path("", sheet.sheet, name="sheet"),
    path("copy/", manage.copy, name="copy"),
    path("hand-over/", manage.hand_over, name="hand_over"),
    path("delete/", manage.remove, name="remove"),
    path("tools/<slug:tool>/", manage.one_click, name="one_click"),
    path("portrait/<str:stem>/", cast.portrait, name="portrait"),
    path("texts/", sheet.describe, name="describe"),
    path("conditions/", belongings.conditions, name="conditions"),
    path("powers/", belongings.powers, name="powers"),
    path("being/", belongings.being, name="being"),
    path("things/", belongings.things, name="things"),
    path("guide/", guide.resume, name="guide"),
    path("guide/<slug:step_key>/", guide.step, name="step"),
    path("approve/", approval.approve, name="approve"),
    path("send-back/", approval.send_back, name="send_back"),
    path("discard/", approval.discard, name="discard"),
    path("experience/", experience.experience, name="experience"),
    path("experience/<slug:request_key>/", experience.answer, name="answer"),
]

own_pages = [f"characters.{key}.urls" for key in SYSTEMS]

inside_a_campaign: list[Any] = [
    path("characters/", cast.cast, name="list"),
    path("characters/create/", guide.start, name="create"),
    path("characters/add/", manage.add, name="add"),
    path("characters/<slug:key>/", include(one_character)),
    path("stash/things/", belongings.stashed, name="stashed"),
    path("house-rules/", house_rules.house_rules, name="house_rules"),
    *(path("", include(module)) for module in own_pages if find_spec(module)),
]

app_name = "characters"
urlpatterns = [path("c/<slug:campaign_key>/", include(inside_a_campaign))]
