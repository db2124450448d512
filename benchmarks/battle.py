"""A scene with a rulebook, a fight and a map, where every other post moves or uses a power."""

from itertools import count
from random import Random
from typing import Any

from accounts.models import User
from benchmarks import story
from benchmarks.build import SeededDice, describe
from candil.rehearsals.maps import lay_out
from candil.rehearsals.stage import Stage
from posts.models.scenes import POSTS_A_PAGE

ROOM = " ".join(["." * 14 + "#" + "." * 15] * 8 + ["." * 30] * 12)
BOOK = {
    "conditions": {"Deslumbrado": {"modifiers": {"attacks": -1}}},
    "powers": {
        "Destello": {"range": 30, "roll": "Presencia + Astucia", "success": "[estado objetivo, Deslumbrado, 2 turnos]"}
    },
}


def build(users: dict[str, str]) -> dict[str, Any]:
    random, game = Random(1), story.GAMES["wod"]
    gm, reader = (User.objects.get(username=users[name]) for name in (story.GM, story.READER))
    stage, foes = Stage.set(gm, "wod", {}, "Partida con mapa"), story.EXTRAS
    stage.write_book(BOOK, ["vampire", "wod-conditions", "wod-creatures"])
    for name in story.PLAYERS:
        stage.cast(name, game.player | {"powers": ["Destello"]}, reader if name == story.READER else None)
    for name in foes:
        stage.cast(name, game.extra)
    scene = stage.scene("El embalse", stage.characters)
    places = {name: f"C{row}" for row, name in enumerate(story.PLAYERS, 10)}
    lay_out(stage, scene, ROOM, places | {name: f"K{row}" for row, name in enumerate(foes, 10)}, fog_from=20)

    def post(author: str, tags: str) -> None:
        if scene.numbered < 2 * POSTS_A_PAGE:
            stage.post(scene, author, f"{story.prose(random)}\n\n{tags}", SeededDice(random))

    post(story.GM, f"[combate {', '.join(stage.characters)}]")
    for round in count():
        if scene.numbered == 2 * POSTS_A_PAGE:
            break
        for row, name in enumerate(story.PLAYERS, 10):
            walk, power = f"[mover {'DE'[round % 2]}{row}]", f"[usar Destello, sobre {random.choice(foes)}]"
            post(name, {10: walk, 12: power}.get(row, ""))
        post(story.GM, "[turno]")
    return describe(stage, scene)
