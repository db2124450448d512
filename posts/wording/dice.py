"""Why plain dice, or the way in which a roll was hidden, were refused."""

from django.utils.translation import gettext_lazy as _

REFUSALS = {
    "dice.unfinished": _("The dice “%(text)s” are unfinished. Write them like 2d6 + 3."),
    "dice.unexpected": _("In the dice “%(text)s”, “%(found)s” is not understood. Write them like 2d6 + 3."),
    "dice.misplaced_comparison": _(
        "In “%(text)s”, a comparison goes at the end, as in 1d20+5>=15, or straight after the dice that it "
        "counts, as in 5d10>=7."
    ),
    "dice.ambiguous_greater": _(
        "A bare > means different things on different sites. Write >=%(number)s for %(number)s or more, "
        "or >=%(above)s for only what is above it."
    ),
    "dice.ambiguous_less": _(
        "A bare < means different things on different sites. Write <=%(number)s for %(number)s or less, "
        "or <=%(below)s for only what is below it."
    ),
    "dice.ambiguous_explosion": _(
        "A comparison after ! means different things on different sites. Here dice explode only on their top face: "
        "write >=%(number)s! to count successes, or add “difficulty %(number)s” to compare the total."
    ),
    "dice.ambiguous_drop": _(
        "A second bare “d” means different things on different sites. Write dl%(number)s to drop the lowest dice, "
        "or dh%(number)s to drop the highest."
    ),
    "dice.doubt_reroll": _(
        "Here r%(faces)s rolls a die again for as long as it takes, like rr%(faces)s. "
        "To roll it again only once, write ro%(faces)s."
    ),
    "dice.endless_reroll": _("With %(reroll)s every face would be rolled again, for ever."),
    "dice.drop": _("You cannot drop %(dropped)s of %(count)s: drop at least one die, and leave at least one."),
    "dice.crossed_limits": _("A die's min cannot be above its max."),
    "dice.no_single_die": _(
        "Advantage and disadvantage need a single die, as in 1d20+2. With several, write what to keep: 3d6kh2."
    ),
    "dice.secret_needs_number": _(
        "Everyone reads the dice as they are written. Give the secret number apart: "
        "1d20, difficulty 15, secret difficulty."
    ),
    "dice.unclear_label": _(
        "“%(label)s” after the dice is not understood. If it is a label, put it in quotes. "
        "If it should change or hide the roll, see the help for its spelling, and put a comma before it."
    ),
    "dice.ambiguous_keep": _(
        "A bare “%(mark)s” means different things on different sites. Write kh%(number)s to keep the highest dice, "
        "kl%(number)s to keep the lowest, or >=%(number)s to count successes."
    ),
    "dice.ambiguous_target": _(
        "A bare “%(mark)s” means different things on different sites. Write >=%(number)s to count successes."
    ),
    "dice.repeated_option": _("“%(mark)s” is one too many: each option goes once after its dice."),
    "dice.keep": _("You cannot keep %(kept)s of those dice: keep from 1 to %(count)s."),
    "dice.no_dice": _("Roll at least one die."),
    "dice.sides": _("A die has from 1 to %(limit)s sides."),
    "dice.too_many": _("A tag rolls at most %(limit)s dice."),
    "dice.number_too_large": _("Numbers go up to %(limit)s."),
    "dice.result_too_large": _("The result could go past the limit of %(limit)s."),
    "dice.too_deep": _("Parentheses go at most %(limit)s deep."),
    "dice.endless": _("A one-sided die would explode for ever. Take the ! away."),
    "dice.zero_divisor": _("You cannot divide by %(divisor)s: it could come to zero."),
    "tag.secret_label": _(
        "A label hides nothing: everyone would see the roll and read “%(label)s”. Write “hidden” or "
        "“secret difficulty” outside the quotes, after a comma, or reword the label."
    ),
    "request.hidden_comma": _("Put a comma before “%(word)s”, or everyone would read the request."),
}
