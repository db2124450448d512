"""Words and small checks that both systems use. A check returns a Refusal, or None if all is well."""

from typing import Any

from rules.refusals import Refusal, refusal
from rules.results import GM, Part, Ref
from rules.tags.kinds import Flag
from rules.tags.verbs import SECRET_DIFFICULTY, Clause, Command
from rules.tags.who import Group
from rules.words import Name, Words, spell
from rules.world import World

ROLL = Words("tirada", "roll", ("tirar", "tiro", "tira"))
ATTACK = Words("ataque", "attack", ("atacar", "ataco", "ataca", "disparar", "dispara", "golpear", "shoot"))
HELP = Words("ayudar", "help", ("ayuda", "ayudo"))
DAMAGE = Words("daño", "damage", ("dañar", "herir"))
HEAL = Words("curar", "heal", ("cura", "sanar"))
FIRST_AID = Words("auxilio", "first-aid", ("auxiliar", "primeros auxilios", "first aid"))
STABILISE = Words("estabilizar", "stabilise", ("stabilize",))
NOTICE = Words("percibir", "notice")
SPEND = Words("gastar", "spend", ("gasto", "gasta"))

DIFFICULTY = Words("dif", "difficulty", ("dificultad", "dc", "cd", "diff"))
AGAINST = Words("contra", "vs", ("against", "versus"))
WITH = Words("con", "with")
USING = Words("usando", "using")

REFLEXIVE: Clause[bool] = Clause("reflexive", Words("refleja", "reflexive", ("reflejo",)), Flag())


def difficulty_part(command: Command, value: int) -> Part:
    return Part(None, value, owner=GM if command.has(SECRET_DIFFICULTY) else None)


def check_alive(world: World[Any], *ids: str) -> Refusal | None:
    return next((refusal("dead", who=Ref(id)) for id in ids if world.system.is_dead(world[id])), None)


def check_not_empty(world: World[Any], group: Group) -> Refusal | None:
    return None if group.of(world) else refusal("nobody")


def check_all_alive(world: World[Any], group: Group) -> Refusal | None:
    return check_not_empty(world, group) or check_alive(world, *(named.id for named in group.named))


def check_not_self(command: Command, id: str) -> Refusal | None:
    return refusal("oneself") if id == command.actor_id else None


def check_own_characters(world: World[Any], command: Command, group: Group) -> Refusal | None:
    """A player may damage their own character, and nobody else's."""
    for character in () if command.author.gm else group.of(world):
        if not command.author.controls(character.id):
            return refusal("actor.not_yours", who=Ref(character.id))
        if character.seized or character.npc:
            return refusal("actor.seized", who=Ref(character.id))
    return None


def refs(world: World[Any], group: Group) -> tuple[Ref, ...]:
    return tuple(Ref(character.id) for character in group.of(world))


def not_on_the_sheet(weapon: Name) -> Words:
    """A ruling on the card, for a weapon that the attacker does not carry."""
    return Words(f"{spell(weapon, 'es')}: no está en la ficha", f"{spell(weapon, 'en')}: not on the sheet")
