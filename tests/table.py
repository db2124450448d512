"""One small table for the tests: a GM, two players, and those who are not playing."""

from itertools import cycle

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.ledger.models import Event
from campaigns.models import Role
from candil.rehearsals.stage import GM, Stage
from characters.actions.edit import editing_sheet
from characters.rehearsal import expected_value
from posts import worlds
from posts.models import Scene
from rules.dice import ScriptedDice
from tests.accounts.factories import UserFactory
from tests.replaying import replayed

CASTS = {
    "wod": {
        "Ana": {"fuerza": 3, "armamento": 2, "sigilo": 1, "languages": ["latín"]},
        "Luis": {},
        "Matón": {"npc": True},
    },
    "hitos": {
        "Ana": {"aspects": ["Exboxeadora"], "languages": ["latín"]},
        "Luis": {"aspects": ["Cojera"]},
        "Matón": {"npc": True},
    },
    "custom": {"Ana": {"FUE": 16, "items": {"Maza": 1}, "languages": ["latín"]}, "Luis": {}, "Matón": {"npc": True}},
}


class AnyDice:
    """For tests that do not care how the dice fall."""

    def __init__(self, faces=(8, 3, 5)):
        self.faces = cycle(faces)
        self.drawn = 0

    def roll(self, sides):
        self.drawn += 1
        return min(next(self.faces), sides)


def _set(system, cast, book, packs, options):
    stage = Stage.set(UserFactory(), system, options)
    if system == "custom" and book is None:
        packs = packs or ["d20"]
    if book or packs:
        stage.write_book(book or {}, packs)
    for name, keys in cast.items():
        stage.cast(name, keys, None if keys.get("npc") else UserFactory())
    return stage, stage.scene("El puerto", stage.characters)


class Table:
    """People are named by their character, or "GM", "spectator", "outsider" or "anonymous"."""

    def __init__(self, system="wod", cast=None, book=None, packs=(), **options):
        wanted = (system, CASTS[system] if cast is None else cast, book, packs, options)
        self.stage, self.scene = replayed(lambda: _set(*wanted), repr(wanted))
        self.campaign = self.stage.campaign
        self.others = {}

    def __getitem__(self, name):
        return self.campaign.characters.get(pk=self.stage.character(name).pk)

    def user(self, name):
        if name not in ("spectator", "outsider"):
            return self.viewer(name).user
        if name not in self.others:
            self.others[name] = UserFactory()
            if name == "spectator":
                self.stage.seat(self.others[name], Role.SPECTATOR)
        return self.others[name]

    def viewer(self, name):
        return self.stage.viewer(name)

    def client(self, name, **options):
        client = Client(**options)
        if name != "anonymous":
            client.force_login(self.user(name))
        return client

    def post(self, name, text, dice=None, to=None, scene=None):
        """Publish. `dice` are all the faces drawn, in order; left out, any will do."""
        script = AnyDice() if dice is None else ScriptedDice(dice)
        post = self.stage.post(scene or self.scene, name, text, script, to)
        assert dice is None or not script.left, f"only {script.drawn} dice were drawn"
        return post

    def rename(self, name, new_name):
        """Tests go on calling her by the name that she was cast with."""
        with editing_sheet(self[name], self.stage.gm) as character:
            character.name = new_name
            character.save()

    def url(self, route, *args, scene=None):
        """The address of one of a scene's routes."""
        return reverse(f"posts:{route}", args=[self.campaign.key, (scene or self.scene).key, *args])

    def page(self, name, scene=None):
        response = self.client(name).get(self.url("scene", scene=scene))
        assert response.status_code == 200
        return response.text

    def world(self):
        return worlds.load_world(self.viewer(GM), Scene.objects.get(pk=self.scene.pk))

    def read(self, name, key):
        """A sheet's value, by its rehearsal key."""
        return expected_value(self.world(), self[name].key, key)

    @property
    def events(self):
        return self.campaign.events.filter(kind=Event.Kind.TAG).order_by("pk")


@pytest.fixture
def table(db):
    return Table("wod")


@pytest.fixture
def hitos_table(db):
    return Table("hitos")
