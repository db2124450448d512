"""A scene with a full rulebook: what it adds to a post and to the roll builder, and what its own pages cost."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from time import process_time
from typing import Any

from django.test import Client
from django.urls import reverse

from benchmarks.big_scenes import SYSTEMS, BigScene, Requests, holding
from benchmarks.timing import Work, medians
from campaigns.ids import new_key
from posts.rulebook.actions import carry_out
from rulebook.loading import book_of
from rulebook.plans import Plan, merging
from rules.book import Condition, Power, read_book
from rules.limits import ENTRIES

ROUNDS = 20
ROLLS = {"wod": "Presencia + Intimidación", "hitos": "Voluntad + Interacción"}


def full_book(system: str) -> dict[str, Any]:
    """A fifth of each kind. No two entries are alike, so that no cache serves one for another."""
    harm = " letal" * (system == "wod")
    kinds: dict[str, Callable[[int], Any]] = {
        "conditions": lambda n: {"modifiers": {"attacks": -1, "speed": f"Defensa - {n}"}, "players": not n % 10},
        "powers": lambda n: {
            "roll": ROLLS[system],
            "success": f"[daño objetivo, {{min(margen, {n + 1})}}{harm}] [estado objetivo, Conditions {n}, 2 turnos]",
            **({"needs": {f"Don {n}": 1}} if n % 2 else {}),
        },
        "items": lambda n: {"consumed": True, "success": f"[curar objetivo, {n + 1}]"},
        "tables": lambda n: {"dice": "1d6", "rows": {"1-3": f"Nada {n}.", "4-6": f"[daño objetivo, {n + 1}{harm}]"}},
        "creatures": lambda n: {"defense": 2, "pools": {"Ataque": n % 20 + 1}, "powers": [f"Powers {n}"]},
    }
    text = "Una descripción de dos líneas, como las que escribe cualquiera que prepare su partida con algo de tiempo."
    return {
        kind: {f"{kind.title()} {n}": {"text": text, **values(n)} for n in range(ENTRIES // len(kinds))}
        for kind, values in kinds.items()
    }


def ratios() -> Iterator[tuple[str, float]]:
    """Processor time with the book, over that of the same request in a twin scene with none."""
    for system, title in SYSTEMS.items():
        bare, full = (BigScene(system, players=5, foes=3) for _ in range(2))
        full.stage.write_book(full_book(system))
        requests = {table: _in_play(table, system) for table in (bare, full)}
        for name in requests[bare]:
            works = {key: Work(partial(_timed, requests[one][name])) for key, one in (("bare", bare), ("full", full))}
            took = medians(works, ROUNDS)
            yield f"{title}: {name}", took["full"] / took["bare"]


def full_rulebook() -> Requests:
    table = BigScene("wod", players=5, foes=3)
    campaign, gm = table.stage.campaign, table.stage.viewer("GM")
    plan = merging(book_of(campaign), read_book(full_book("wod")))

    def page(route: str, text: str, *args: str, **query: str) -> None:
        holding(table.gm.get(reverse(route, args=[campaign.key, *args]), query), text)

    yield f"Writing a checked file of {ENTRIES:,} entries", partial(carry_out, gm, plan)
    yield "The first scene page after that", partial(table.ask, "scene", "El puerto")
    power, condition = plan.after.all(Power)[0].key, plan.after.all(Condition)[0].key
    yield "The Rulebook tab, searched", partial(page, "rulebook:book", "Powers 399", q="powers 399")
    yield "Trying a power", partial(page, "rulebook:entry", "sample-odds", power, **{"try": ""})
    yield "A creature's form", partial(page, "rulebook:new", "Powers 399", "creatures")
    yield "The builder in an entry's form", partial(page, "rulebook:builder", "Conditions 1")
    edit, form = reverse("rulebook:edit", args=[campaign.key, condition]), {"name": "Cegado"}
    yield "Renaming a condition", lambda: holding(table.gm.post(edit, form), "", status=302)
    yield "The rulebook's history", partial(page, "rulebook:history", "Cegado")
    rewritten = tuple(replace(entry, text=f"Otra, la {entry.key}.") for entry in book_of(campaign).entries)
    yield "Writing a file that changes them all", partial(carry_out, gm, Plan(book_of(campaign), rewritten))
    yield "Exporting it", partial(page, "transfer:export_rulebook", "Creatures 399")


def _in_play(table: BigScene, system: str) -> dict[str, Callable[[], object]]:
    player, voice = Client(), table.stage.character("Pj00").key
    player.force_login(table.stage.viewer("Pj00").user)

    def publish() -> None:
        form = {"text": f"Le mira. [tirada {ROLLS[system]}]", "voice": voice, "key": new_key()}
        holding(player.post(table.url("reply"), form), "", status=302)

    def builder(client: Client, text: str, **query: str) -> None:
        holding(client.get(table.url("builder"), query, headers={"HX-Request": "true"}), text)

    return {
        "a post with a roll": publish,
        "the scene's page": lambda: holding(player.get(table.url("scene")), "El puerto"),
        "a player's builder": partial(builder, player, "builder-foot"),
        "a player's list of verbs": partial(builder, player, "verbs", verb="all"),
        "the GM's builder": partial(builder, table.gm, "builder-foot"),
        "the GM's list of verbs": partial(builder, table.gm, "verbs", verb="all"),
    }


def _timed(request: Callable[[], object]) -> float:
    began = process_time()
    request()
    return process_time() - began
