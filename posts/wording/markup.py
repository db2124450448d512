"""Why plain dice or a post's markup were refused."""

from django.utils.translation import gettext_lazy as _

REFUSALS = {
    "dice.unfinished": _("The dice “%(text)s” are unfinished. Write them like 2d6 + 3."),
    "dice.unexpected": _("In the dice “%(text)s”, “%(found)s” is not understood. Write them like 2d6 + 3."),
    "dice.misplaced_count": _(
        "In “%(text)s”, >= must come straight after the dice: 5d10>=7 counts those that show 7 or more."
    ),
    "dice.ambiguous_greater": _(
        "A bare > means different things on different sites. Write >=%(number)s to count dice that show "
        "%(number)s or more, or >=%(above)s to count only those above it."
    ),
    "dice.ambiguous_keep": _(
        "A bare “%(mark)s” means different things on different sites. Write kh%(number)s to keep the highest dice, "
        "kl%(number)s to keep the lowest, or >=%(number)s to count successes."
    ),
    "dice.ambiguous_target": _(
        "A bare “%(mark)s” means different things on different sites. Write >=%(number)s to count successes."
    ),
    "dice.repeated_option": _("“%(mark)s” is one too many: dice explode, are kept and are counted once each."),
    "dice.keep": _("You cannot keep %(kept)s of those dice: keep from 1 to %(count)s."),
    "dice.no_dice": _("Roll at least one die."),
    "dice.sides": _("A die has from 1 to %(limit)s sides."),
    "dice.too_many": _("A tag rolls at most %(limit)s dice."),
    "dice.number_too_large": _("Numbers go up to %(limit)s."),
    "dice.result_too_large": _("The result could go past the limit of %(limit)s."),
    "dice.too_deep": _("Parentheses go at most %(limit)s deep."),
    "dice.endless": _("A one-sided die would explode for ever. Take the ! away."),
    "dice.zero_divisor": _("You cannot divide by %(divisor)s: it could come to zero."),
}
