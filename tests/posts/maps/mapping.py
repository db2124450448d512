"""Using a map as its scripts do."""

import json
from io import BytesIO

from bs4 import BeautifulSoup
from django.core.files.base import ContentFile
from PIL import Image

from candil.rehearsals.maps import lay_out
from posts.models import SceneMap
from rules.grid import Square
from rules.reach import square_of
from tests.table import Table

CAST = {
    "Ana": {"pelea": 2, "armas_de_fuego": 2, "weapons": {"pistola": {}}},
    "Luis": {},
    "Matón": {"npc": True},
    "Espía": {"npc": True, "known": False},
}
PLACES = {"Ana": "A1", "Luis": "A3", "Matón": "F1", "Espía": "C3"}
ROWS = "....o....... ..#......... ............"


def on_a_map(rows=ROWS, places=PLACES, **options):
    table = Table("wod", CAST)
    table.map = lay_out(table.stage, table.scene, rows, places, **options)
    return table


def where(table, name):
    return str(square_of(table.world(), table[name].key) or "")


def as_file(picture):
    file = BytesIO()
    picture.save(file, "WEBP", lossless=True)
    return ContentFile(file.getvalue(), name="plan.webp")


def opened(response):
    assert response.status_code == 200
    return Image.open(BytesIO(response.getvalue())).convert("RGB")


def look(table, name, at="", *, actor=None, draft=""):
    """What the map's script gets."""
    voice = "narrator" if name == "GM" else table[name].key
    sent = {"at": at, "as": table[actor].key if actor else "", "draft": draft, "voice": voice}
    return table.client(name).post(table.url("map"), sent, headers={"HX-Request": "true"}).json()


def words(answer):
    return " ".join(BeautifulSoup(answer["panel"], "html.parser").get_text().split())


def offered(answer):
    """Each option's tag, and the tag that it replaces."""
    forms = BeautifulSoup(answer["panel"], "html.parser").select("[data-option]")
    return {form.select_one("[name=tag]")["value"]: form.select_one("[name=replaces]")["value"] for form in forms}


class Editor:
    """The GM's editor, opened now and saved whenever."""

    def __init__(self, table, url=None):
        self.table, self.client = table, table.client("GM")
        self.url = url or table.url("edit_map", table.map.key)
        self.start = self.client.get(self.url).context["start"]
        self.layout, self.tokens = dict(self.start["layout"]), {}

    def paint(self, layer, paint, *names):
        squares = list(self.layout[layer])
        for square in map(Square.named, names):
            squares[square.row * self.layout["columns"] + square.column] = paint
        self.layout[layer] = "".join(squares)
        return self

    def put(self, name, square, hidden=False):
        self.tokens[self.table[name].key] = square and {"square": square, "hidden": hidden}
        return self

    def save(self, **changes):
        sent = self.layout | {"base": self.start["base"], "tokens": json.dumps(self.tokens)} | changes
        return self.client.post(self.url, sent).json()


def layout_of(table):
    return SceneMap.objects.get(scene=table.scene).layout
