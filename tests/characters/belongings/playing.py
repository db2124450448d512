"""A table with a small rulebook."""

from django.urls import reverse

from campaigns.ledger.voiding import dependents
from characters.shared_rows import handle_of
from posts.actions.void import void_event
from posts.wording import as_text
from rules.words import spell
from tests.table import Table

DIALOG = {"HX-Request": "true"}
BOOK = {
    "conditions": {
        "Cegado": {"text": "No ve nada.", "modifiers": {"attacks": -3, "defense": -2}},
        "Aturdido": {"forbids": ["action"]},
        "Alerta": {"players": True, "modifiers": {"defense": 1}},
        "Gafe": {"secret_from_bearer": True, "modifiers": {"rolls": -1, "defense": -1, "speed": -1}},
    },
    "powers": {
        "Mirada": {
            "text": "Deslumbra a quien te mire.",
            "cost": {"Vitae": 1},
            "roll": "Presencia + Intimidación",
            "success": "[estado objetivo, Cegado, {éxitos} turnos]",
        },
        "Tormenta": {"cost": {"Vitae": 5}, "targets": 3, "success": "[daño objetivo, 1 letal]"},
        "Velar": {"reflexive": True, "success": "[estado yo, Alerta, 1 turno]"},
        "Pies ligeros": {"needs": {"Contactos": 1}, "modifiers": {"speed": "{Contactos}"}},
        "Zarzalumbre": {"secret": True, "needs": {"Recursos": 1}, "success": "[curar yo, 1]"},
    },
    "items": {
        "Venda": {"text": "Limpia.", "consumed": True, "success": "[curar objetivo, 1]"},
        "Talismán": {"secret": True, "modifiers": {"rolls": 2}},
    },
    "tables": {"Rumores": {"dice": "1d2", "rows": {"1": "Silencio.", "2": "Un grito. [daño objetivo, 1 letal]"}}},
    "creatures": {
        "Ghoul": {"fuerza": 3, "counters": {"Vitae": 3}, "powers": ["Velar"], "items": {"Venda": 1}},
        "Esbirro": {"pools": {"Ataque": 5, "Sigilo": 4}, "defense": 1, "boxes": 3, "immune": ["contundente"]},
    },
}
CAST = {
    "Ana": {
        "intimidacion": 2,
        "powers": ["Mirada", "Tormenta", "Velar"],
        "counters": {"Vitae": [2, 10]},
        "items": {"Venda": 2, "Cuerda": 1},
    },
    "Luis": {},
    "Matón": {"npc": True},
}


def table_with(system="wod", book=BOOK, cast=CAST):
    table = Table(system, {})
    table.stage.write_book(book)
    for name, keys in cast.items():
        table.stage.cast(name, keys)
    table.scene = table.stage.scene("La cripta", cast)
    return table


def conditions(table, name):
    return [spell(one.name, "es") for one in table.world()[table[name].key].conditions]


def things(table, name=None):
    world = table.world()
    return {spell(one.name, "es"): one.amount for one in (world[table[name].key].things if name else world.stash)}


def sheet(table, name, reader=None):
    return as_text(table.client(reader or name).get(table[name].get_absolute_url()).text)


def history(table, name, reader=None):
    url = reverse("posts:history", args=[table.campaign.key, table[name].key])
    return [line for entry in table.client(reader or name).get(url).context["entries"] for line in entry.lines]


def send(table, by, route, name, row=None, /, **fields):
    url = reverse(f"characters:{route}", args=[table.campaign.key, *([table[name].key] if name else [])])
    return table.client(by).post(f"{url}?thing={handle_of(row)}" if row else url, fields)


def built(table, name, **picks):
    return table.client(name).get(table.url("builder"), picks, headers=DIALOG)


def void(table, event):
    void_event(table.viewer("GM"), event, "Un error", with_later=[one.key for one in dependents(event)])
