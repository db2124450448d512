"""What a blow comes to, for a card's one line."""

from rules.results import Note, Sight, note


def taken(id: str, wounds: Note | None) -> tuple[Note, Note]:
    """What got through the armour, if anything did. Beside the dice, a figure would give a hidden armour away."""
    if wounds is None:
        return note("takes.nothing", id, Sight.SCORES), note("takes.unharmed", id, Sight.NO_SCORES)
    return note("takes", id, Sight.SCORES, wounds=wounds), note("takes.some", id, Sight.NO_SCORES)
