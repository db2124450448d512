"""A band of thugs, and the form of the crowd's turn as a browser would send it."""

from campaigns.ids import new_key
from posts.fights.crowd.proposals import Crowd
from tests.table import Table

THUGS = {
    "wod": {"npc": True, "fuerza": 3, "pelea": 2},
    "hitos": {"npc": True, "combate": 4},
    "custom": {"npc": True, "items": {"Maza": 1}},
}


def brawl(system="wod", thugs=3, manner="", more=None, **options):
    names = [f"Matón {number}" for number in range(1, thugs + 1)]
    table = Table(system, {"Ana": {}, "Luis": {}} | dict.fromkeys(names, THUGS[system]) | (more or {}), **options)
    table.post("GM", f"[combate todos, {', '.join(names)}{manner}]")
    return table


def proposed(table):
    """Each fighter's action and target, by name."""
    crowd = Crowd(table.viewer("GM"), table.scene)
    names = {key: person.name for key, person in crowd.people.items()}
    return {names[one.actor]: (one.move.value, names.get(one.target, "")) for one in crowd.proposals()}


def opened(table):
    context = table.client("GM").get(table.url("crowd")).context
    form = {"key": new_key(), "round": context["tracker"].round, "text": "Cargan."}
    for number, (line, order, _members) in enumerate(context["lines"], 1):
        form |= {f"line-{one.actor}": number for one in line.orders}
        form |= {f"move-{number}": order.move.value, f"target-{number}": order.target}
    return form


def send(table, form):
    return table.client("GM").post(table.url("crowd"), form)


def all_on(table, name):
    form = opened(table)
    ticked = [field.removeprefix("line-") for field in form if field.startswith("line-")]
    return form | {"ticked": ticked, "target-ticked": table[name].key}
