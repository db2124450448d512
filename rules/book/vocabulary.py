"""What a file may call its tables and fields. It is written with the keys, and read in either language."""

from collections.abc import Mapping

from rules.words import Words, same_name

KIND_NAMES = {
    "conditions": Words("estados", "conditions"),
    "powers": Words("poderes", "powers"),
    "items": Words("objetos", "items"),
    "tables": Words("tablas", "tables"),
    "creatures": Words("criaturas", "creatures", ("bestiario",)),
    "beings": Words("seres", "beings"),
}
_IN_SPANISH = {
    "name": "nombre",
    "text": "texto",
    "secret": "secreto",
    "modifiers": "modificadores",
    "again": "repetir",
    "ways": "modos",
    "immune": "inmune",
    "forbids": "impide",
    "each_round": "cada turno",
    "players": "jugadores",
    "secret_from_bearer": "secreto para el portador",
    "cost": "coste",
    "roll": "tirada",
    "success": "éxito",
    "failure": "fallo",
    "exceptional": "excepcional",
    "botch": "pifia",
    "partial": "parcial",
    "reflexive": "refleja",
    "targets": "objetivos",
    "range": "alcance",
    "subdued": "sometido",
    "needs": "requiere",
    "consumed": "se consume",
    "suit": "se viste",
    "dice": "dados",
    "rows": "filas",
    "spell": "hechizo",
    "each_day": "cada día",
    "choices": "a elegir",
    "picks": "elige",
    "spells": "hechizos",
    "body": "cuerpo",
    "felled": "abatido",
    "groups": "grupos",
}
FIELDS = {key: Words(es, key.replace("_", " ")) for key, es in _IN_SPANISH.items()}


# A creature's cast has keys like these, which must reach it as they were typed.
BEINGS_FIELDS = FIELDS | {
    key: Words(es, key)
    for key, es in {"morality": "moralidad", "traits": "rasgos", "counters": "contadores", "powers": "poderes"}.items()
}


def key_named(typed: str, options: Mapping[str, Words]) -> str | None:
    if typed in options:
        return typed
    return next((key for key, words in options.items() if same_name(typed.replace("_", " "), words)), None)
