"""The codes of a game of one's own, in words. Stored cards need the notes' codes for good: never drop one."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from characters.adapter import Phrase, SwitchText


def _total(said: Mapping[str, Any]) -> str:
    return f"{said['rung']} ({said['total']:+})" if said["rung"] else gettext("total %(total)s") % said


GRAVE = frozenset({"custom.score", "custom.falls", "custom.rises"})

NOTES: dict[str, Phrase] = {
    "custom.roll": _("%(who)s rolls %(what)s"),
    "custom.roll.nobody": _("Roll of %(what)s"),
    "custom.opposed": _("%(who)s rolls %(what)s against %(target)s"),
    "custom.total": _total,
    "custom.rival": _("against %(total)s"),
    "custom.way": "%(way)s",
    "custom.way.from": "%(way)s (%(source)s)",
    "custom.notice": _("Who notices: %(what)s"),
    "custom.noticed": "%(targets)s",
    "custom.unnoticed": _("nobody"),
    "custom.initiative": _("%(who)s rolls initiative"),
    "custom.harm": _("Harm to %(targets)s"),
    "custom.heal": _("Healing for %(targets)s"),
    "custom.points": ngettext_lazy("%(points)s point", "%(points)s points", "points"),
    "custom.attack": _("%(who)s attacks %(target)s (%(weapon)s)"),
    "custom.score": _("%(who)s: %(name)s %(before)s → %(after)s"),
    "custom.rest": _("%(who)s regains all their %(name)s in %(span)s."),
    "custom.falls": _("%(who)s goes down."),
    "custom.rises": _("%(who)s is back on their feet."),
    "custom.condition": "%(name)s %(left)s/%(whole)s",
    "custom.condition.unhurt": _("No wounds"),
    "custom.condition.hurt": _("Some wounds"),
    "custom.condition.bad": _("Serious wounds"),
    "custom.condition.down": _("Out of the fight"),
}

REFUSALS: dict[str, Phrase] = {
    "custom.free_form": _("This game has no sheet to roll from. Roll plain dice, such as 2d6+1."),
    "custom.whose_trait": _("“%(typed)s” names a trait, so it needs a character. Write as one, or use a number."),
    "custom.doubt.plain": _("%(formula)s throws only the dice that it names, and not those of the game's check."),
    "custom.doubt.difficulty": _("This game's check has no difficulty, so it changes nothing. Use a modifier instead."),
    "custom.no_health": _("This game's sheet has no health. The game master can choose a counter for it."),
    "custom.no_weapon": _("%(who)s has no item or power that does damage. The game master can give one."),
    "custom.has_initiative": _("This game rolls initiative from the sheet. Write [initiative], or add a modifier."),
    # Mistakes in a game's sheet and check
    "custom.too_many": _("A sheet has at most %(limit)s fields."),
    "custom.name_taken": _("“%(name)s” is there twice. Capitals and accents make no difference."),
    "custom.bad_name": _(
        "“%(name)s” cannot be used in a formula. A name starts with a letter, has only letters, digits and spaces, "
        "does not hold the word “and”, and does not look like dice."
    ),
    "custom.reserved": _("Formulas already mean something by “%(name)s”. Choose another name."),
    "custom.no_field": _("The sheet has no number called “%(name)s”."),
    "custom.no_counter": _("The sheet has no counter called “%(name)s”."),
    "custom.no_way": _("The check has no way called “%(name)s”."),
    "custom.default_outside": _("Its starting value must lie between its least and its most."),
    "custom.circle": _("These depend on each other in a circle: %(names)s."),
    "custom.moving_maximum": _("A maximum cannot depend on a counter such as %(name)s, whose points come and go."),
    "custom.check_names": _("“%(name)s” is not known here. This formula may use %(names)s."),
    "custom.bad_dice": _("“%(text)s” is not understood as dice. Names go in braces, as in 1d20 + {value}."),
}

VERBS = {
    "check": _("Roll the game's check with one or more traits of the sheet."),
    "plain": _("Roll plain dice, such as 2d6+3. A trait's name may stand for a number."),
    "attack": _("Use a weapon or a power on someone."),
    "damage": _("Take away health: a number, or dice. At 0 a character is down."),
    "heal": _("Give back health: a number, or dice."),
    "round": _("End the round."),
    "time": _("Let game time pass. Counters that return with rest are filled."),
}

CLAUSES = {
    "difficulty": _("What the roll is measured against."),
    "opposed": _("Who resists, and with what. A full tie goes to them."),
    "way": _("Opposite ways cancel out."),
    "amount": _("A number, or dice."),
    "points": _("A number, or dice; one point if left out."),
    "own_dice": _("Your own roll, where the sheet has no formula."),
    "weapon": _("What you attack with."),
}

SWITCHES = {
    "strict_order": SwitchText(_("Strict order"), _("Nobody acts until those before them have. Fights take longer.")),
}
