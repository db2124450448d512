"""The damage of a blow, for a card's summary line."""

from rules.results import Note, Sight, note


def damage_notes(id: str, wounds: Note | None) -> tuple[Note, Note]:
    """What got through the armour. Only those who see the scores get a figure, which would reveal the armour."""
    if wounds is None:
        return note("takes.nothing", id, Sight.SCORES), note("takes.unharmed", id, Sight.NO_SCORES)
    return note("takes", id, Sight.SCORES, wounds=wounds), note("takes.some", id, Sight.NO_SCORES)
