"""Legal answers for each system, and short ways through the guide."""

from django.urls import reverse

from characters.creation.answers import fingerprint

LEGAL = {
    "wod": {
        "concept": {"concept": "Enfermera de noche", "virtue": "charity", "vice": "pride"},
        "attributes": {"intelligence": 5, "dexterity": 3, "stamina": 2, "presence": 2, "composure": 4},
        "skills": {"medicine": 4, "science": 4, "occult": 3, "athletics": 2, "drive": 2, "empathy": 4, "persuasion": 3},
        "merits": {
            "specialty_0": "Urgencias",
            "specialty_0_skill": "medicine",
            "specialty_1": "Ambulancias",
            "specialty_1_skill": "drive",
            "specialty_2": "Duelo",
            "specialty_2_skill": "empathy",
            "merit_0": "Contactos",
            "merit_0_rating": 5,
            "merit_1": "Recursos",
            "merit_1_rating": 1,
        },
        "gear": {},
    },
    "hitos": {
        "concept": {"concept": "Enfermera de noche", "quote": "Esto va a doler"},
        "characteristics": {
            "fortitude": 4,
            "reflexes": 3,
            "willpower": 7,
            "intellect": 6,
            "willpower_descriptor": "Terca",
        },
        "hitos": {
            "hito_0": "Creció en un faro",
            "hito_1": "Dejó Medicina",
            "hito_2": "Sobrevivió al incendio",
            "hito_3": "Leyó el libro",
            "complication_0": "No sabe decir que no",
        },
        "skills": {
            "fitness": 4,
            "combat": 2,
            "interaction": 6,
            "perception": 6,
            "culture": 4,
            "profession": 8,
            "occultism": 6,
            "arcane_0": "Oír a los muertos",
            "arcane_0_rating": 4,
        },
        "gear": {},
    },
}


def url(route, character, *args):
    return reverse(f"characters:{route}", args=[character.campaign.key, character.key, *args])


def begin(table, who="Ana", name="Marta", **fields):
    table.client(who).post(reverse("characters:create", args=[table.campaign.key]), {"name": name, **fields})
    return table.campaign.characters.get(name=name)


def fill(table, character, who="Ana", **changes):
    client = table.client(who)
    for step, answers in LEGAL[table.campaign.system].items():
        assert client.post(url("step", character, step), answers | changes.get(step, {})).status_code == 302
    return character


def send(table, character, who="Ana", **fields):
    return act(table, who, "step", character, "finish", go="send", **fields)


def approve(table, character, who="GM", **fields):
    return act(table, who, "approve", character, **{"seen": fingerprint(character)} | fields)


def act(table, who, route, character, *args, **fields):
    response = table.client(who).post(url(route, character, *args), fields, follow=True)
    character.refresh_from_db()
    return response
