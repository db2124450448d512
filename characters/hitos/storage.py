"""Between a sheet's rows and the engine's frozen sheet."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import TypeVar

from django.db.models import prefetch_related_objects

from characters.hitos import models
from characters.hitos.models.gear import house_of
from characters.models import Character, SheetRow, Status
from rules.hitos import sheet as engine
from rules.hitos.degeneration import GONE, has_learned, offer_point, starting_degeneration
from rules.hitos.gear import House
from rules.hitos.tracks import Side
from rules.hitos.traits import CULT_ATTRIBUTES
from rules.results import Offer
from rules.world import Character as Played

R = TypeVar("R", bound=SheetRow)


def _by_character(rows: Iterable[R]) -> defaultdict[int | None, list[R]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.character_id].append(row)
    return grouped


def load(characters: Sequence[Character], house: House | None = None) -> dict[int, engine.Sheet]:
    """All of one campaign."""
    ids = [character.pk for character in characters]
    aspects = _by_character(models.Aspect.of(ids))
    exhausted = _by_character(models.ExhaustedAspect.of(ids))
    arcane = _by_character(models.ArcaneSkill.of(ids))
    weapons = _by_character(models.Weapon.of(ids))
    worn = _by_character(row for row in models.Protection.of(ids) if row.worn)
    helps = list(models.Help.of(ids))
    marks = _by_character(models.Mark.of(ids))
    rows, waiting = list(models.Sheet.of(ids)), _by_character(helps)
    prefetch_related_objects(helps, "helper")
    prefetch_related_objects([row for row in rows if row.cult_id], "cult__hitos")
    house = house or (house_of(characters[0].campaign_id) if weapons or worn else House())
    sheets = {}
    for row in rows:
        id = row.character_id
        assert id
        phrases = (
            row.concept,
            *(aspect.text for aspect in aspects[id]),
            *row.descriptors.values(),
            *(skill.descriptor for skill in arcane[id]),
            row.quote,
        )
        sheets[id] = engine.Sheet(
            traits=row.traits,
            arcane={skill.name: skill.rating for skill in arcane[id]},
            own_aspects=tuple(filter(None, phrases)),
            cult=_cult(row.cult) if row.cult else None,
            drama=row.drama,
            exhausted=tuple(aspect.text for aspect in exhausted[id]),
            body=row.track(Side.BODY),
            mind=row.track(Side.MIND),
            degeneration=row.degeneration,
            marks=tuple(
                engine.Mark(m.change, m.level, m.cause, m.reason, m.side, m.description, m.secret) for m in marks[id]
            ),
            defense_override=row.defense,
            own_rd=row.rd,
            weapons=tuple(filter(None, (weapon.in_play(house) for weapon in weapons[id]))),
            worn=tuple(filter(None, (protection.in_play(house) for protection in worn[id]))),
            unaware=row.unaware,
            help=tuple(engine.Help(help.helper.key, help.bonus, help.event) for help in waiting[id]),
        )
    return sheets


def _cult(cult: models.Cult) -> engine.Cult:
    phrases = (cult.concept, cult.motivation, *(hito.text for hito in cult.hitos.all()))
    return engine.Cult({trait.key: getattr(cult, trait.key) for trait in CULT_ATTRIBUTES}, tuple(filter(None, phrases)))


def store(row: models.Sheet, before: engine.Sheet, after: engine.Sheet) -> None:
    character = row.character
    row.drama, row.degeneration, row.unaware = after.drama, after.degeneration, after.unaware
    for side in Side:
        row.set_track(side, after.track(side))
    if returned := set(before.exhausted) - set(after.exhausted):
        character.hitos_exhausted.filter(text__in=returned).delete()
    for text in after.exhausted:
        if text not in before.exhausted:
            models.ExhaustedAspect.objects.create(character=character, text=text)
    if after.help != before.help:
        _store_help(character, after.help)
    for mark in after.marks[len(before.marks) :]:
        models.Mark.objects.create(character=character, **asdict(mark))


def _store_help(character: Character, waiting: Sequence[engine.Help]) -> None:
    rows = list(character.hitos_help.select_related("helper"))
    for help in waiting:
        row = next((row for row in rows if (row.helper.key, row.event) == (help.helper, help.event)), None)
        if row:
            rows.remove(row)
        else:
            helper = Character.objects.get(campaign=character.campaign_id, key=help.helper)
            row = models.Help(character=character, helper=helper, event=help.event)
        row.bonus = help.bonus
        row.save()
    for row in rows:
        row.delete()


def settle(character: Character, before: engine.Sheet) -> tuple[Offer, ...]:
    """After an edit: keep the tracks within their bounds, and let Degeneración do what it does in play."""
    sheet, row = load([character])[character.pk], models.Sheet.objects.get(character=character)
    for side in Side:
        row.set_track(side, sheet.track(side).edited(before.track(side), sheet.size(side)))
    # Until she is approved, a Degeneration that nobody has set by hand follows her arcane skills.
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
