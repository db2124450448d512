"""Moving on the largest map, as a ratio to a plain attack in the same run: `python -m benchmarks.maps`.

The attack is in a scene of the same 60 fighters with no map. Times are the processor's, in this process, on SQLite.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random

from django.core.management import call_command
from django.db import transaction
from django.test import override_settings

from benchmarks.timing import Work, medians
from candil import environment
from candil.cli import startup
from rules.grid import Square, shortest_way
from rules.limits import MAP_SIDE

MOST_TIMES = 3
TOKENS, ROUNDS, ROOM = 60, 12, 10
PLAIN = "a plain attack"


def rooms(random: Random) -> str:
    """Four hundred rooms with crates in them, and a door in the middle of each wall."""

    def square(column: int, row: int) -> str:
        places = (column % ROOM, row % ROOM)
        if ROOM - 1 in places:
            return "." if ROOM // 2 in places else "#"
        return "o" if random.random() < 0.05 else "."

    return " ".join("".join(square(column, row) for column in range(MAP_SIDE)) for row in range(MAP_SIDE))


@override_settings(ALLOWED_HOSTS=["testserver"], RATE_LIMITS={})
def measure() -> dict[str, float]:
    # These need Django to be set up.
    from benchmarks.big_scenes import BigScene, holding
    from candil.rehearsals.maps import lay_out

    random, keys = Random(0), count(10**9)
    plain, fight, peace = (BigScene("wod", TOKENS // 2, TOKENS // 2) for _ in range(3))
    for table in (fight, peace):
        middles = (Square(ROOM * random.randrange(18) + 4, ROOM * random.randrange(18) + 4) for _ in range(TOKENS))
        places = dict(zip(table.players + table.foes, middles, strict=True)) | {"Pj00": "E5", "Pnj00": "M7"}
        lay_out(table.stage, table.scene, rooms(random), places, fog_from=MAP_SIDE - ROOM)
    for table in (plain, fight):
        table.click("add", fighters=list(table.stage.campaign.characters.values_list("key", flat=True)))
    for table in (plain, fight, peace):
        table.gm.force_login(table.stage.viewer("Pj00").user)

    def timed(table: BigScene, route: str, form: dict[str, str], expected: str, **headers: str) -> float:
        """Each is undone, so that the next finds the same scene. No search is remembered from the last one."""
        form = form | {"voice": table.stage.character("Pj00").key, "key": str(next(keys))}
        shortest_way.cache_clear()
        with transaction.atomic():
            began = time.process_time()
            answer = table.gm.post(table.url(route), form, headers=headers)
            took = time.process_time() - began
            holding(answer, expected, status=200 if expected else 302)
            transaction.set_rollback(True)
        return took * 1000

    def publish(table: BigScene, tag: str) -> Callable[[], float]:
        return partial(timed, table, "reply", {"text": tag}, "")

    def preview(table: BigScene, tag: str, expected: str) -> Callable[[], float]:
        return partial(timed, table, "reply", {"text": tag, "preview": "yes"}, expected)

    def tap(square: str, expected: str) -> Callable[[], float]:
        return partial(timed, fight, "map", {"at": square, "draft": "", "terrain": stamp}, expected, hx_request="true")

    stamp = fight.gm.get(fight.url("map"), headers={"HX-Request": "true"}).json()["terrain"]["stamp"]
    works = {
        PLAIN: publish(plain, "[ataque Pnj00]"),
        "a move": publish(fight, "[mover L6]"),
        "an attack that walks up": publish(fight, "[ataque Pnj00]"),
        "a walk from corner to corner, outside a fight": publish(peace, "[mover GC195]"),
        "the preview of a move": preview(fight, "[mover L6]", "se mueve a L6"),
        "the preview of a move that is 270 m too far": preview(fight, "[mover GC195]", "demasiado lejos"),
        "a tap on a square": tap("L6", "[mover L6]"),
        "a tap on an enemy": tap("M7", "[ataque Pnj00]"),
    }
    return medians({name: Work(work) for name, work in works.items()}, ROUNDS)


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        environment.isolate(folder)
        startup.set_up()
        call_command("migrate", verbosity=0)
        times = measure()
    for name, took in times.items():
        print(f"  {name:<50}{took:7.1f} ms{took / times[PLAIN]:6.2f} times")
    sys.exit(max(times.values()) > MOST_TIMES * times[PLAIN])


if __name__ == "__main__":
    main()
