"""What the cards of the shared verbs say. Stored cards need these codes for good: never drop one."""

from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from characters.kit import Phrase

NOTES: dict[str, Phrase] = {
    "plain": _("%(who)s rolls %(formula)s"),
    "plain.nobody": _("Roll of %(formula)s"),
    "total": _("total %(total)s"),
    "successes": ngettext_lazy("%(count)s success", "%(count)s successes", "count"),
    "no_effect": lambda said: f"{said['who']}: {said['word']}" if "who" in said else said["word"].capitalize(),
    "score": _("%(who)s: %(name)s %(before)s → %(after)s"),
    "spend": _("%(who)s spends points"),
    "regain": _("Points regained by %(targets)s"),
    "counter.change": "%(name)s %(change)s",
    "xp": _("Experience %(change)s for %(targets)s"),
    "time": _("Time passes: %(span)s"),
    "time.for": _("Time passes for %(targets)s: %(span)s"),
    "passed_over": _("%(who)s is in another scene's fight, and is passed over."),
    "fight.starts": _("A fight starts"),
    "fight.grows": _("More join the fight"),
    "fight.joins": _("%(who)s joins the fight"),
    "fight.surprised": _("%(who)s is surprised, and cannot act this round."),
    "fight.order": lambda said: gettext("order: %(order)s") % said if said["order"] else "",
    "fight.ends": _("The fight ends"),
    "round.starts": _("Round %(round)s begins"),
    "round.passes": _("A round passes"),
    "reveal": _("The game master reveals a secret"),
    "void": _("The game master voids “%(what)s”"),
    "void.alone": _("The game master voids “%(what)s”, and leaves the sheets as they are"),
    "pass": _("%(who)s passes"),
    "request": _("The game master asks %(targets)s to roll %(what)s"),
    "request.against": _("against %(who)s"),
    "plea": _("%(who)s asks the game master to allow an action"),
    "plea.offer": lambda said: f"[{said['what']}]",
    "request.offer": _("%(who)s: %(what)s"),
    "request.secret": _("Only you know the difficulty: %(what)s"),
}
