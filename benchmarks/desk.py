"""A prepared post that opens a scene of 60 and lays out the largest map, for benchmarks/heavy.py."""

from functools import partial
from random import Random

from django.urls import reverse

from benchmarks.big_scenes import BigScene, Requests, holding
from benchmarks.maps import rooms
from benchmarks.timing import WrongAnswer
from campaigns.ids import new_key
from candil.rehearsals.maps import lay_out
from posts.models import Token
from rules.grid import Square


def opening_post(people: int = 60) -> Requests:
    table, key = BigScene("wod", people // 2, people // 2), new_key()
    campaign = table.stage.campaign
    places = {name: Square(at % 8, at // 8) for at, name in enumerate(table.players + table.foes)}
    map = lay_out(table.stage, table.scene, rooms(Random(0)), places, fog_from=4)
    map.lineup = {table.stage.character(name).key: {"square": str(at), "hidden": False} for name, at in places.items()}
    map.save()
    text = "Amanece. [combate todos] " + " ".join(f"[tirada Fuerza, como {name}]" for name in table.foes[:10])
    form = {"key": key, "where": "new", "title": "El faro", "chapter": "II", "who": "party", "voice": "narrator"}

    def send(route: str, *keys: str, **data: object) -> None:
        holding(table.gm.post(reverse(route, args=[campaign.key, *keys]), data), "", status=302)

    save = partial(send, "desk:prepare", **form, text=text, map=map.key, characters=list(map.lineup))
    yield f"Saving a prepared post with a scene of {people} and a map", save
    yield "Publishing it", partial(send, "desk:publish", key)
    if Token.objects.filter(scene_map__scene__campaign=campaign, scene_map__scene__title="El faro").count() != people:
        raise WrongAnswer("The new scene does not have its tokens.")
