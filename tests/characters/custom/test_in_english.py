"""A starter game, whose file is in Spanish, at a table that plays in English."""

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse

from accounts.models import User
from campaigns.models import Campaign
from candil.rehearsals.stage import GM, Stage, someone
from characters.actions import experience
from rules.dice import ScriptedDice


@pytest.fixture
def stage(db):
    stage = Stage.set(someone(), "custom", {})
    Campaign.objects.update(language="en")
    stage.campaign.language = "en"
    stage.write_book({}, ["d20"])
    stage.cast("Ana", {"SAB": 16, "xp": 300, "items": {"Armadura de cuero": 1, "Cota de malla": 1, "Escudo": 1}})
    User.objects.update(language="en")
    return stage


def read_by_the_gm(stage, name, *args):
    client = Client()
    client.force_login(stage.gm.user)
    page = client.get(reverse(name, args=[stage.campaign.key, *args]))
    return " ".join(BeautifulSoup(page.content, "html.parser").main.get_text(" ").split())


def test_creatures_are_named_in_the_tables_language(stage):
    stage.post(stage.scene("Crypt", ["Ana"]), GM, "[spawn Skeleton, 2] [damage Skeleton 2, 1]", ScriptedDice(()))
    assert [one.name for one in stage.campaign.characters.filter(npc=True)] == ["Skeleton 1", "Skeleton 2"]


def test_the_gms_pages_use_the_games_english_words(stage):
    ana = stage.character("Ana")
    screen = read_by_the_gm(stage, "desk:screen")
    assert "AC 18 Initiative 0 Speed 9 Passive perception 13" in screen

    sheet = read_by_the_gm(stage, "characters:sheet", ana.key)
    assert sheet.index("Animal handling") < sheet.index("Arcana") < sheet.index("Survival")
    assert "Leather armour Not worn" in sheet

    experience.ask(stage.viewer("Ana"), ana, "Nivel")
    assert "Level 1 → 2" in read_by_the_gm(stage, "characters:experience", ana.key)
