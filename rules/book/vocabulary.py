"""What a file may call its tables and fields. It is written with the keys, and read in either language."""

from collections.abc import Mapping

from rules.words import Words, same_name

KIND_NAMES = {
    "conditions": Words("estados", "conditions"),
    "powers": Words("poderes", "powers"),
    "items": Words("objetos", "items"),
    "tables": Words("tablas", "tables"),
    "creatures": Words("criaturas", "creatures", ("bestiario",)),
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
    "dice": "dados",
    "rows": "filas",
}
FIELDS = {key: Words(es, key.replace("_", " ")) for key, es in _IN_SPANISH.items()}


def key_named(typed: str, options: Mapping[str, Words]) -> str | None:
    if typed in options:
        return typed
    return next((key for key, words in options.items() if same_name(typed.replace("_", " "), words)), None)
