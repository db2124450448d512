"""The parts of a Hitos sheet that are not one plain column each. `characters.storage` does the rest."""

from collections.abc import Sequence

from django.db.models import prefetch_related_objects

from characters.hitos import models
from characters.hitos.models.gear import house_of
from characters.models import Character, Status
from characters.storage import Loader, id_of, plain_values, store_columns, store_gear, store_list
from rules.hitos import sheet as engine
from rules.hitos.degeneration import GONE, has_learned, offer_point, starting_degeneration
from rules.hitos.gear import House
from rules.hitos.tracks import Side
from rules.hitos.traits import CULT_ATTRIBUTES
from rules.results import Offer
from rules.world import Character as Played


def load(characters: Sequence[Character], house: House | None = None) -> dict[int, engine.Sheet]:
    loader, house = Loader(characters), house or house_of(characters[0].campaign_id)
    freeze, rows = loader.freeze, loader.rows
    sheets = {id: row for id in loader.ids for row in rows(models.Sheet, id)}
    prefetch_related_objects([row for row in sheets.values() if row.cult_id], "cult__hitos")
    return {
        id: freeze(
            engine.Sheet,
            row,
            traits=row.traits,
            arcane={one.name: one.rating for one in rows(models.ArcaneSkill, id)},
            own_aspects=_aspects(row, rows(models.Aspect, id), rows(models.ArcaneSkill, id)),
            cult=_cult(row.cult) if row.cult else None,
            exhausted=tuple(one.text for one in rows(models.ExhaustedAspect, id)),
            body=row.track(Side.BODY),
            mind=row.track(Side.MIND),
            marks=tuple(freeze(engine.Mark, one) for one in rows(models.Mark, id)),
            defense_override=row.defense,
            own_rd=row.rd,
            weapons=tuple(filter(None, (one.in_play(house) for one in rows(models.Weapon, id)))),
            worn=tuple(filter(None, (one.in_play(house) for one in rows(models.Protection, id) if one.worn))),
            help=tuple(freeze(engine.Help, one) for one in rows(models.Help, id)),
        )
        for id, row in sheets.items()
    }


def _aspects(row: models.Sheet, listed: list[models.Aspect], arcane: list[models.ArcaneSkill]) -> tuple[str, ...]:
    descriptors = (*row.descriptors.values(), *(skill.descriptor for skill in arcane))
    return tuple(filter(None, (row.concept, *(aspect.text for aspect in listed), *descriptors, row.quote)))


def _cult(cult: models.Cult) -> engine.Cult:
    phrases = (cult.concept, cult.motivation, *(hito.text for hito in cult.hitos.all()))
    return engine.Cult({trait.key: getattr(cult, trait.key) for trait in CULT_ATTRIBUTES}, tuple(filter(None, phrases)))


def store(row: models.Sheet, before: engine.Sheet, after: engine.Sheet) -> None:
    character = row.character
    store_columns(row, before, after)
    for side in Side:
        row.set_track(side, after.track(side))
    if (after.weapons, after.worn) != (before.weapons, before.worn):
        house, worn = house_of(character.campaign_id), character.hitos_protections.filter(worn=True)
        store_gear(character.hitos_weapons.all(), character, after.weapons, house, lambda one: {"kind": one.kind.key})
        store_gear(worn, character, after.worn, house, lambda one: {"rd": one.rd})
    if after.exhausted != before.exhausted:
        store_list(character.hitos_exhausted, [{"text": text} for text in after.exhausted])
    if after.help != before.help:
        helps = [
            {"helper_id": id_of(one.helper, character), "event": one.event, "bonus": one.bonus} for one in after.help
        ]
        store_list(character.hitos_help, helps, "helper_id", "event")
    for mark in after.marks[len(before.marks) :]:
        character.hitos_marks.create(**plain_values(mark))


def after_edit(character: Character, before: engine.Sheet) -> tuple[Offer, ...]:
    """Keep the tracks within their bounds, and let Degeneración do what it does in play."""
    sheet, row = load([character])[character.pk], models.Sheet.objects.get(character=character)
    for side in Side:
        row.set_track(side, sheet.track(side).edited(before.track(side), sheet.size(side)))
    # Until the character is approved, Degeneration follows the arcane skills, unless someone has set it by hand.
    unapproved = character.status in (Status.DRAFT, Status.SUBMITTED)
    if unapproved and sheet.degeneration == before.degeneration == starting_degeneration(before):
        row.degeneration = starting_degeneration(sheet)
    row.save()
    if character.status != Status.ACTIVE:
        return ()
    if (change := sheet.degeneration - before.degeneration) and len(sheet.marks) <= len(before.marks):
        models.Mark.objects.create(character=character, change=change, level=sheet.degeneration)
    if sheet.degeneration >= GONE:
        character.npc = True
        character.save()
    # Setting up an NPC is not play, and a GM who has just raised the score needs no reminder.
    if character.npc or change > 0 or not has_learned(before, sheet):
        return ()
    return offer_point(Played(character.key, character.name, sheet), "lore")
