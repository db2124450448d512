"""A sheet as its page shows it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from characters.hitos import models
from characters.hitos.wording.feminine import FEMININE, UNAWARE
from characters.models import Character
from characters.roster import Roster
from rulebook.labels import localized
from rules import bearing
from rules.extras import read_pools
from rules.hitos.degeneration import GONE, LEVELS
from rules.hitos.gear import UNARMED, first_of_each
from rules.hitos.recovery import period
from rules.hitos.scores import defense_of, rd_of
from rules.hitos.sheet import TEST_OF, HitosWorld, Sheet
from rules.hitos.tracks import STATES, TRACK_NAMES, Side, Stage, capacity
from rules.hitos.traits import CHARACTERISTICS, SKILLS, Trait
from rules.results import Note, Sight, note
from rules.tags.kinds import wait_words
from rules.words import Words
from rules.world import Character as Played

# A longer track, such as a monster's, is shown as numbers without boxes.
MOST_BOXES_A_ROW = 20


@dataclass(frozen=True)
class Phrase:
    text: str
    exhausted: bool = False

    def __bool__(self) -> bool:
        return bool(self.text)


def condition(character: Played[Sheet]) -> Sequence[Note]:
    id, sheet = character.id, character.sheet
    if sheet.dead:
        return [note("hitos.condition", id, state=sheet.state(Side.BODY).name)]
    notes = []
    for side in Side:
        state, whole = sheet.state(side).name, capacity(sheet.size(side))
        left = whole - sheet.track(side).lost
        notes.append(note("hitos.condition.points", id, Sight.SCORES, state=state, left=left, whole=whole))
        notes.append(note("hitos.condition", id, Sight.NO_SCORES, state=state))
    if sheet.mind.unconscious:
        notes.append(note("hitos.condition.unconscious", id))
    if sheet.unaware:
        notes.append(note("hitos.condition", id, state=UNAWARE))
    return [*notes, note("hitos.condition.drama", id, Sight.SCORES, drama=sheet.drama)]


def context(character: Character, world: HitosWorld, roster: Roster) -> dict[str, Any]:
    sheet, row = world[character.key].sheet, models.Sheet.objects.select_related("cult").get(character=character)
    aspects = list(character.hitos_aspects.all())

    def phrase(text: str) -> Phrase:
        return Phrase(text, sheet.has_exhausted(text))

    def gendered(state: Words) -> str:
        return localized(FEMININE.get(state, state) if character.feminine else state)

    def traits(listed: Sequence[Trait]) -> list[tuple[Any, int, Phrase]]:
        """An extra's sheet lists only the traits that are not the average person's."""
        average = models.Sheet().traits
        shown = (trait for trait in listed if not sheet.pools or sheet.rating(trait) != average[trait.key])
        return [(localized(trait.name), sheet.rating(trait), phrase(row.descriptors[trait.key])) for trait in shown]

    return {
        "sheet": sheet,
        "defense": defense_of(world, character.key),
        "initiative": sheet.initiative + bearing.bonus(world, character.key, "initiative"),
        "rd": rd_of(world, character.key),
        "pools": read_pools(sheet.pools).items(),
        # Every player sees a player character's aspects.
        "aspects": [] if character.npc else [Phrase(text) for text in sheet.aspects],
        "concept": phrase(row.concept),
        "quote": phrase(row.quote),
        "phrases": {
            kind: [phrase(aspect.text) for aspect in aspects if aspect.kind == kind]
            for kind in models.Aspect.Kind.values
        },
        "characteristics": traits(CHARACTERISTICS),
        "skills": traits(SKILLS),
        "arcane": [(skill.name, skill.rating, phrase(skill.descriptor)) for skill in character.hitos_arcane.all()],
        "tracks": [_track(sheet, side, world.option("mind_rest_days"), gendered) for side in Side],
        "unaware": gendered(UNAWARE) if sheet.unaware else "",
        "weapons": [
            (localized(weapon.name), weapon.kind.amount, sheet.damage_bonus(weapon.kind.bonus))
            for weapon in first_of_each((*sheet.weapons, UNARMED))
        ],
        "worn": [(localized(protection.name), protection.rd) for protection in sheet.worn],
        # Only the total: the help may have been given in secret.
        "waiting": sum(help.bonus for help in sheet.help),
        "degeneration": [level <= sheet.degeneration for level in range(1, GONE + 1)],
        "degeneration_text": localized(LEVELS[sheet.degeneration]),
        "marks": character.hitos_marks.all() if roster.reads_all else character.hitos_marks.filter(secret=False),
        "cult": row.cult,
        "cult_aspects": [phrase(text) for text in sheet.cult.aspects] if sheet.cult else [],
    }


def _track(sheet: Sheet, side: Side, mind_rest_days: int, gendered: Callable[[Words], str]) -> dict[str, Any]:
    """Three rows of boxes: filling one leads to the state at its end."""
    track, size, stage = sheet.track(side), sheet.size(side), sheet.stage(side)
    stages = (Stage.HURT, Stage.BROKEN, Stage.CRISIS) if size <= MOST_BOXES_A_ROW else ()
    rows = [
        {
            "boxes": [
                "consolidated" if point < track.consolidated else "lost" if point < track.lost else "free"
                for point in range((leads_to - 1) * size, leads_to * size)
            ],
            "state": gendered(STATES[side][leads_to].name),
            "reached": stage >= leads_to,
        }
        for leads_to in stages
    ]
    wait = period(stage, side, mind_rest_days) - track.clock if track.lost and stage < Stage.CRISIS else 0
    return {
        "name": localized(TRACK_NAMES[side]),
        "test": localized(TEST_OF[side].name),
        "size": size,
        "left": capacity(size) - track.lost,
        "whole": capacity(size),
        "state": gendered(sheet.state(side).name),
        "penalty": sheet.state(side).penalty,
        "consolidated": track.consolidated,
        "unconscious": track.unconscious,
        "rows": rows,
        "wait": localized(wait_words(wait)) if wait > 0 and not sheet.dead else "",
    }
