"""What a sample campaign's GM has ready, from these keys of its file:

[[clue]]        title and text; the story's posts deliver some
[[prepared]]    name, text, and for a new scene title, chapter and cast; days (until it is published)
[notes]         the GM's, by the title of their scene
"""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns.audiences import GM_ALONE
from campaigns.ids import new_key
from candil.rehearsals.stage import GM, Stage
from chronicle.models import Page
from chronicle.pages.actions import PageInput, save_page
from desk.models import PlannedScene, PreparedPost
from desk.prepared.actions import save_prepared
from desk.screen.notes import write_note


def write_clues(stage: Stage, sample: dict[str, Any]) -> None:
    for clue in sample.get("clue", ()):
        save_page(stage.viewer(GM), new_key(), PageInput(clue["title"], clue["text"], Page.Kind.CLUE, GM_ALONE))


def set_desk(stage: Stage, sample: dict[str, Any]) -> None:
    gm = stage.viewer(GM)
    for spec in sample.get("prepared", ()):
        cast = [stage.character(name).key for name in spec["cast"]]
        planned = PlannedScene(title=spec["title"], chapter=spec["chapter"], characters=cast)
        when = timezone.localtime().replace(hour=20, minute=0, second=0, microsecond=0)
        prepared = PreparedPost(name=spec["name"], text=spec["text"], planned=planned)
        prepared.publish_at = when + timedelta(days=spec["days"]) if "days" in spec else None
        save_prepared(gm, prepared)
    for title, text in sample.get("notes", {}).items():
        write_note(gm, stage.campaign.scenes.get(title=title), text)
