"""What the builder does its own way for the rulebook's verbs, whose questions depend on the entry that is picked."""

from dataclasses import replace
from typing import Any

from posts.builder.fields import Field, Picks, field_for, first
from posts.wording import Wording
from rules import bearing
from rules.book.entries import Table, Usable
from rules.book.scripts import names_target, needs_target
from rules.effects import conditions, things
from rules.effects.areas import ON, RADIUS
from rules.refusals import Refused
from rules.system import System
from rules.tags.pieces import split
from rules.tags.verbs import MODIFIER, UNIVERSAL, Clause, Verb
from rules.tags.who import Someone, Who
from rules.text import fold

USE = "use"


def fitted(verb: Verb, fields: list[Field], wording: Wording, picks: Picks) -> list[Field]:
    """The fields without those that the picked entry has no use for."""
    if verb is conditions.SET_CONDITION:
        return _for_a_condition(fields)
    if fields and verb is System.of(fields[0].names.world).book.spell_verb:
        return _for_a_spell(fields)
    if ON not in verb.clauses or not fields:
        return fields
    subject, *rest = fields
    subject = _settled(subject)
    entry = _picked(subject)
    kept = [subject]
    for field in rest:
        if field.clause is ON:
            kept += _targets(field, entry, wording, picks)
        elif field.clause is RADIUS:
            kept += [field] * (isinstance(entry, Usable) and entry.targets > 1)
        elif field.clause in UNIVERSAL or (isinstance(entry, Usable) and entry.rolled):
            kept.append(field)
    if isinstance(entry, Usable) and entry.spell.strip():
        return _for_a_spell(kept, entry.spell)
    system = System.of(subject.names.world)
    casting = system.book.spell_verb.clauses if system.book.spell_verb else ()
    return [field for field in kept if field.clause in system.check.clauses or field.clause not in casting]


def _for_a_spell(fields: list[Field], written: str = "") -> list[Field]:
    """A clause that depends on another is asked once that one is ticked, or if the entry's own spell has it."""
    words = {fold(piece) for piece in split(written)}
    ticked = {field.clause for field in fields if field.picked}

    def applies(needed: Clause[Any] | None) -> bool:
        return not needed or needed in ticked or bool(needed.words and words & set(map(fold, needed.words.spellings)))

    return [field for field in fields if not field.clause or applies(field.clause.only_with)]


def picks_from_a_sheet(actor: str, asked: Picks) -> dict[str, str]:
    """What a sheet's link fills in: its `verb`, with its `pick` in the field that takes it."""
    verb, pick = first(asked, "verb"), first(asked, "pick")
    if verb == conditions.SET_CONDITION.key:
        return {"verb": verb, "subject": actor, conditions.WHICH.key: pick, conditions.ENDING.key: first(asked, "end")}
    if verb == "attack":
        return {"verb": verb, "as": actor, "weapon": pick}
    if verb in (USE, *(one.key for one in things.VERBS)):
        return {"verb": verb, "as": actor, things.WHAT.key if verb == things.GIVE.key else "subject": pick}
    return {}


def can_use_something(world: Any, actor: str) -> bool:
    own = bearing.usable(world, actor) if actor and world.book.entries and actor in world.characters else ()
    return not all(map(System.of(world).book.is_weapon, own))


def _settled(field: Field) -> Field:
    return field.picking(field.options[0].value) if len(field.options) == 1 else field


def _picked(field: Field) -> Any:
    try:
        return field.kind.parse(field.text(), field.names) if field.picked else None
    except Refused:
        return None


def _targets(field: Field, entry: Any, wording: Wording, picks: Picks) -> list[Field]:
    if isinstance(entry, Table):
        return [field] if any(map(names_target, entry.scripts.values())) else []
    if not entry or not needs_target(entry):
        return []
    kind: Any = Someone() if entry.targets == 1 else Who()
    clause = replace(ON, kind=kind, required=True)
    return [replace(field_for(field.name, clause, field.names, wording, picks), help="")]


def _for_a_condition(fields: list[Field]) -> list[Field]:
    by_clause = {field.clause: field for field in fields}
    borne = _picked(_settled(by_clause[conditions.WHICH]))
    unused: list[Any] = [] if borne and not borne.entry else [MODIFIER]
    if by_clause[conditions.ENDING].picked:
        unused = [MODIFIER, conditions.DURATION, conditions.BEARER_ONLY]
    kept = [field for field in fields if field.clause not in unused]
    return [_only_own(field) if field.clause is None else field for field in kept]


def _only_own(who: Field) -> Field:
    author = who.names.author
    own = tuple(option for option in who.options if author.controls(option.value))
    return who if author.gm else _settled(replace(who, options=own))
