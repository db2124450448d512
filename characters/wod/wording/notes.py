"""What World of Darkness cards say. Stored cards need these codes for good: never drop one."""

from collections.abc import Mapping
from typing import Any

from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from characters.adapter import Phrase
from characters.wod.wording.boxes import boxes
from rules.wod.health import State


def _track(said: Mapping[str, Any]) -> str:
    return format_html("{}: {} → {}", said["who"], boxes(said["before"]), boxes(said["after"]))


GRAVE = frozenset(
    {
        "wod.bleeds",
        "wod.injury",
        "wod.state.felled",
        "wod.seized",
        "wod.still_dying",
        "wod.looks.unhurt",
        "wod.first_aid_given",
        *(f"wod.state.{one}" for one in State),
    }
)

NOTES: dict[str, Phrase] = {
    # Checks
    "wod.rolls": _("%(who)s rolls %(what)s"),
    "wod.rolls.against": _("%(who)s rolls %(what)s against %(target)s"),
    "wod.rolls.nobody": _("Roll of %(what)s"),
    "wod.rolls.nobody.against": _("Roll of %(what)s against %(target)s"),
    "wod.chance_die": _("With no dice left it is a chance die: only a 10 succeeds, and a 1 is a botch."),
    "wod.again": _("Each die of %(face)s or more draws another."),
    "wod.no_again": _("No die draws another."),
    "wod.surplus": ngettext_lazy("%(count)s success to spare.", "%(count)s successes to spare.", "count"),
    "wod.helps": _("%(who)s helps %(target)s"),
    "wod.help_waits": _("Dice for %(who)s's next check: %(change)s."),
    "wod.notice": _("Who notices, with %(what)s"),
    "wod.noticed": _("noticed by %(targets)s"),
    "wod.unnoticed": _("nobody notices"),
    "wod.extended": _("%(who)s works at it"),
    "wod.progress": _("%(total)s of %(needed)s so far"),
    "wod.progress.secret": _("%(total)s so far"),
    "wod.time_spent": _("Roll %(made)s of %(allowed)s. Time spent: %(span)s."),
    # Willpower
    "wod.spends_willpower": _("%(who)s spends a point of Willpower"),
    "wod.guards": _("%(who)s gets ready to resist with %(name)s"),
    "wod.vice": _("%(who)s gives in to Vice"),
    "wod.virtue": _("%(who)s stays true to Virtue"),
    # Combat
    "wod.attacks": _("%(who)s attacks %(target)s"),
    "wod.attacks.armed": _("%(who)s attacks %(target)s (%(weapon)s)"),
    "wod.zone": _("aimed at: %(name)s"),
    "wod.net": _("Successes left after the dodge: %(count)s."),
    "wod.dodged": _("%(who)s dodges it"),
    "wod.all_out": _("%(who)s has no Defense until their next action."),
    "wod.blow": _("Damage: successes %(net)s + weapon %(weapon)s = %(wounds)s."),
    "wod.wounds": lambda said: said["wounds"],
    "wod.armour": _("Armour %(rating)s leaves %(wounds)s."),
    "wod.armour.stops": _("Armour %(rating)s stops it all."),
    "wod.armour.uncovered": _("The armour does not cover that part."),
    "wod.unharmed": _("%(who)s seems none the worse for it."),
    "wod.knockdown": _("%(who)s tries to knock %(target)s down"),
    "wod.knocked_down": _("%(who)s falls"),
    "wod.grapple": _("%(who)s tries to grapple %(target)s"),
    "wod.held": _("%(who)s is held"),
    "wod.no_hold": _("a hold needs both to be conscious"),
    "wod.struggles": _("%(who)s struggles with %(target)s"),
    "wod.breaks_free": _("%(who)s breaks free"),
    "wod.lets_go": _("%(who)s lets %(target)s go"),
    "wod.dodges": _("%(who)s dodges"),
    "wod.dodging": _("Until their next action, %(who)s meets each attack with twice their Defense in dice."),
    "wod.runs": _("%(who)s runs"),
    "wod.metres": _("up to %(metres)s metres"),
    "wod.running": _("%(who)s has no Defense until their next action, and may end the run with an all-out attack."),
    "wod.aims": _("%(who)s aims at %(target)s"),
    "wod.aim": _("+%(bonus)s to the shot"),
    "wod.stands": _("%(who)s stands up"),
    # Health
    "wod.damage": _("Damage to %(targets)s"),
    "wod.track": _track,
    "wod.injury": _("%(who)s suffers a severe injury, which time alone will not heal."),
    "wod.state.ok": _("%(who)s is back on their feet"),
    "wod.state.reeling": _("%(who)s reels"),
    "wod.state.unconscious": _("%(who)s passes out"),
    "wod.state.dying": _("%(who)s is in a coma, bleeding to death"),
    "wod.state.stable": _("%(who)s stops bleeding, still in a coma"),
    "wod.state.dead": _("%(who)s dies"),
    "wod.looks.unhurt": _("%(who)s has no wounds left."),
    "wod.looks.bruised": _("%(who)s is bruised."),
    "wod.looks.hurt": _("%(who)s is wounded."),
    "wod.looks.badly_hurt": _("%(who)s is badly hurt."),
    "wod.looks.reeling": _("%(who)s can barely stand."),
    "wod.looks.unconscious": _("%(who)s is still unconscious."),
    "wod.looks.dying": _("%(who)s is closer to death."),
    "wod.bleeds": _("%(who)s bleeds: one aggravated wound."),
    "wod.stays_conscious": _("%(who)s stays conscious."),
    "wod.still_dying": _("%(who)s is still dying, and will not heal until stabilised."),
    "wod.mended": ngettext_lazy("%(who)s heals %(count)s wound", "%(who)s heals %(count)s wounds", "count"),
    "wod.next_box": _("%(who)s heals the next box in %(span)s."),
    "wod.prognosis": _("%(who)s needs %(span)s to regain all Health."),
    "wod.prognosis.waking": _("%(who)s comes round in %(first)s, and needs %(span)s to regain all Health."),
    "wod.prognosis.hospital": _("%(said)s In a hospital, healing takes %(span)s."),
    "wod.first_aid": _("%(who)s gives first aid to %(target)s"),
    "wod.first_aid.self": _("%(who)s tends their own wounds"),
    "wod.first_aid_given": _("%(who)s now heals bashing and lethal wounds twice as fast."),
    "wod.stabilises": _("%(who)s tries to stabilise %(target)s"),
    "wod.heals": _("Healing for %(targets)s"),
    "wod.clears": _("clears up to %(wounds)s"),
    "wod.nothing_healed": _("%(who)s has no such wounds."),
    "wod.hospital": _("Hospital care for %(targets)s"),
    # Morality
    "wod.sin": _("%(who)s faces a sin of level %(level)s"),
    "wod.sin.beneath": _("it no longer weighs"),
    "wod.sin.remorse": _("remorse holds"),
    "wod.sin.falls": _("a dot is lost"),
    "wod.sin.loses": _("a dot of %(name)s is lost"),
    "wod.sin.no_derangement": _("There is no risk of a derangement until %(name)s falls to 5."),
    "wod.deranged": _("a derangement takes hold"),
    "wod.derangement": _(
        "The derangement lasts until %(who)s regains dot %(dot)s. The game master names it on the sheet."
    ),
    "wod.derangement_cured": _("%(who)s is cured of the derangement tied to that dot."),
    "wod.seized": _("%(who)s passes into the game master's hands."),
    "wod.handed_back": _("%(who)s returns to their player."),
    "wod.redeemed": _("%(who)s finds redemption"),
    # Beings
    "wod.state.felled": _("%(who)s falls and lies still"),
    "wod.never_heals": _("Time does not heal %(who)s."),
    "wod.transformed": _("%(who)s is transformed"),
    "wod.is_now": "%(name)s",
    "wod.gains": "%(who)s · %(name)s: %(amount)s",
    "wod.casts": _("%(who)s casts a spell"),
    "wod.casts.on": _("%(who)s casts a spell on %(target)s"),
    "wod.arcanum": "%(name)s",
    "wod.paradox": _("Paradox: %(name)s"),
    "wod.paradox.none": _("no Paradox"),
    "wod.paradox.contained": _("Paradox contained: %(wounds)s"),
    # How someone is now
    "wod.is.fuel": "%(name)s %(left)s/%(most)s",
    "wod.is.track": lambda said: boxes(said["track"]),
    "wod.is.willpower": _("Willpower %(left)s/%(most)s"),
    "wod.is.unhurt": pgettext_lazy("wod", "unhurt"),
    "wod.is.bruised": pgettext_lazy("wod", "bruised"),
    "wod.is.hurt": pgettext_lazy("wod", "wounded"),
    "wod.is.badly_hurt": pgettext_lazy("wod", "badly hurt"),
    "wod.is.reeling": pgettext_lazy("wod", "reeling"),
    "wod.is.unconscious": pgettext_lazy("wod", "unconscious"),
    "wod.is.dying": pgettext_lazy("wod", "dying"),
    "wod.is.stable": pgettext_lazy("wod", "in a coma"),
    "wod.is.dead": pgettext_lazy("wod", "dead"),
    "wod.is.all-out": pgettext_lazy("wod", "all-out"),
    "wod.is.dodge": pgettext_lazy("wod", "dodging"),
    "wod.is.run": pgettext_lazy("wod", "running"),
    "wod.is.aiming": pgettext_lazy("wod", "aiming"),
    "wod.is.prone": pgettext_lazy("wod", "prone"),
    "wod.is.held": pgettext_lazy("wod", "held"),
    "wod.is.holding": pgettext_lazy("wod", "holding someone"),
}
