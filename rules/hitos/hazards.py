"""The tables of falls, explosions, fire and poisons."""

from dataclasses import dataclass

from rules.hitos.throws import Amount
from rules.words import Words

# From this many metres. A height between two rows takes the lower.
FALLS: tuple[tuple[int, Amount], ...] = ((0, 0), (3, "m"), (6, "C"), (9, "M"), (12, "mM"), (15, "CM"), (18, "mCM"))


def fall(metres: int) -> Amount:
    return next(amount for height, amount in reversed(FALLS) if metres >= height)


@dataclass(frozen=True)
class Explosion:
    name: Words
    partial: Amount
    total: Amount
    # Added to a full blast, not sorted in.
    extra_dice: int = 0


EXPLOSIONS = (
    # M is printed for the partial blast, more than the full one: taken for a misprint.
    Explosion(Words("petardo", "firecracker"), "m", "C"),
    Explosion(Words("cóctel molotov", "Molotov cocktail"), "C", "mC"),
    Explosion(Words("granada de mano", "hand grenade"), "M", "CM"),
    Explosion(Words("bombona de butano", "gas cylinder"), "M", "mCM"),
    Explosion(Words("coche bomba", "car bomb"), "mM", "mCM", extra_dice=1),
    Explosion(Words("gasolinera", "petrol station"), "mCM", "mCM", extra_dice=3),
)


@dataclass(frozen=True)
class Fire:
    name: Words
    minimum: Amount
    maximum: Amount


FIRES = (
    Fire(Words("menor", "minor"), 1, "C"),  # under half of the body alight
    Fire(Words("medio", "medium", ("media",)), "C", "mM"),  # up to three quarters
    Fire(Words("mayor", "major"), "mM", "mCM"),
)

BREATHED = Words("inhalado", "breathed")
SWALLOWED = Words("ingerido", "swallowed")
WOUND = Words("por herida", "through a wound")


@dataclass(frozen=True)
class Poison:
    name: Words
    routes: tuple[Words, ...]
    difficulty: int
    success: Amount
    failure: Amount


POISONS = (
    Poison(Words("ántrax", "anthrax"), (BREATHED,), 13, "C", "CM"),
    Poison(Words("arsénico", "arsenic"), (SWALLOWED,), 13, "m", "mM"),
    Poison(Words("cianuro", "cyanide"), (SWALLOWED, BREATHED), 12, "m", "mC"),
    Poison(Words("cicuta", "hemlock"), (SWALLOWED, WOUND), 14, "C", "CM"),
    Poison(Words("compuesto 1080", "compound 1080"), (SWALLOWED, BREATHED), 12, "m", "C"),
    Poison(Words("estricnina", "strychnine"), (SWALLOWED, BREATHED), 11, "m", "M"),
    Poison(Words("gas mostaza", "mustard gas"), (BREATHED,), 11, "m", "C"),
    Poison(Words("gas sarín", "sarin gas"), (BREATHED,), 14, "C", "mC"),
    Poison(Words("mercurio", "mercury"), (SWALLOWED, BREATHED), 10, "m", "C"),
    Poison(Words("ricina", "ricin"), (SWALLOWED,), 15, "mC", "mCM"),
    Poison(Words("toxina botulínica", "botulinum toxin"), (SWALLOWED,), 18, "mM", "mCM"),
    Poison(Words("pez globo", "pufferfish"), (SWALLOWED,), 12, "m", "CM"),
    Poison(Words("víbora", "viper"), (WOUND,), 11, "m", "M"),
)
