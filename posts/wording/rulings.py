"""What the cards of the tracker's rulings say, and why one is refused."""

from django.utils.translation import gettext_lazy as _

from characters.adapter import Phrase

NOTES: dict[str, Phrase] = {
    "side.party": _("%(who)s sides with the party"),
    "side.foes": _("%(who)s sides with the foes"),
    "side.third": _("%(who)s joins a third side"),
    "fight.turns_declared": _("From here on, actions are declared, and rolled when the round ends"),
    "fight.turns_immediate": _("From here on, actions are rolled at once"),
    "rest.healed": _("%(who)s has healed"),
    "rest.unhealed": _("%(who)s has not fully healed"),
    "ambush.lookout": _("%(who)s rolls to notice the ambush"),
}

REFUSALS: dict[str, Phrase] = {
    "rest.nobody": _("Tick someone whom rest can heal."),
    "ambush.nobody": _("Tick who lies in ambush, so that the others can roll to notice it."),
    "ambush.no_difficulty": _("Give the roll to notice the ambush a difficulty, as a whole number."),
    "crowd.nobody": _("Nobody is set to act. Choose an action for someone."),
    "crowd.acted": _(
        "%(who)s can no longer act this round, and has been taken off the list. Check it and publish again."
    ),
    "crowd.cannot": _("%(who)s lacks the weapon, power or position for that. Choose another action."),
    "crowd.no_target": _("Choose a target for %(who)s."),
}
