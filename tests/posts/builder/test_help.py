"""Whatever the help prints can be typed as it stands."""

import html
import re

import pytest
from django.urls import reverse

from posts.writing.draft import Writing
from posts.writing.plan import plan_post
from tests.desk.preparing import clue
from tests.rules.examples import TABLES
from tests.table import Table


def examples(table, language):
    user = table.user("GM")
    user.language = language
    user.save()
    page = table.client("GM").get(reverse("posts:help", args=[table.campaign.key])).text
    assert f'<html lang="{language}"' in page
    return [html.unescape(code) for code in re.findall(r"<code>(.*?)</code>", page)]


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_every_example_is_read_as_it_is_printed(db, system, language):
    sheet = {"counters": {"Vitae": 10}} | ({"aspects": ["Exboxeador"]} if system == "hitos" else {})
    table = Table(system, {"Ana": sheet, "Luis": sheet, "Matón": {"npc": True}})
    table.stage.write_book({kind: one for kind, one in TABLES.items() if kind != "beings" or system == "wod"})
    clue(table, {"es": "La carta", "en": "The letter"}[language])
    printed = examples(table, language)
    texts = [code for code in printed if "[" in code]
    texts += [f"[[{code}]]" for code in printed if re.match(r"\d*d[\d%F]", code)]
    assert len(texts) > 30
    unread = {}
    for text in texts:
        plan = plan_post(table.viewer("GM"), table.scene, Writing(text, table["Ana"].key))
        # The rules may still forbid it at this moment, as they do a dodge outside a fight.
        forbidden = {run.refusal.code for run in plan.runs.values() if run.refusal}
        if codes := {mistake.code for mistake in plan.mistakes} - forbidden:
            unread[text] = codes
    assert unread == {}
