"""Why a World of Darkness tag is refused."""

from django.utils.translation import gettext_lazy as _

from characters.adapter import Phrase

REFUSALS: dict[str, Phrase] = {
    "wod.subtracted_trait": _(
        "A trait cannot be subtracted (%(typed)s). Subtract a number, or write “resisted Luis: Resolve”."
    ),
    "wod.too_many_dice": _("A tag can ask for %(limit)s dice at most."),
    "wod.clauses_clash": _("“%(one)s” and “%(other)s” cannot go in the same tag."),
    "wod.specialty_unfit": _("%(who)s's specialty “%(name)s” belongs to a skill that is not in this roll."),
    "wod.no_willpower": _("%(who)s has no Willpower left."),
    "wod.willpower_twice": _("%(who)s has already spent a point of Willpower this round."),
    "wod.already_guarding": _("%(who)s already has a guard waiting."),
    "wod.vice_wait": _("%(who)s's Vice gives a point once an hour in each scene. Still to wait: %(span)s."),
    "wod.virtue_wait": _("%(who)s's Virtue restores Willpower once a day. Still to wait: %(span)s."),
    "wod.already_helped": _("%(who)s has not used your last help yet."),
    "wod.extended_label": _("An extended action needs a label in quotes, to go on with it later."),
    "wod.extended_open": _("“%(name)s” is already under way. To roll again, write only its label."),
    "wod.extended_closed": _("%(who)s has no extended action called “%(name)s” under way."),
    "wod.extended_in_fight": _("%(who)s is in a fight, which leaves no time for an extended action."),
    "wod.in_hold": _("%(who)s is in a hold, and can only escape or make a plain attack on the other."),
    "wod.cannot_walk_in_hold": _("%(who)s is in a hold, and must escape or let go first."),
    "wod.already_in_hold": _("%(who)s is already in a hold."),
    "wod.no_hold_to_escape": _("%(who)s is not in a hold."),
    "wod.letting_go": _("%(who)s is the holder, and lets go without rolling. Leave out the dice's clauses."),
    "wod.prone": _("%(who)s is prone, and must stand up first."),
    "wod.already_prone": _("%(who)s is already prone."),
    "wod.not_prone": _("%(who)s is not prone."),
    "wod.cannot_throw": _("Only a melee weapon can be thrown. Name one with “with”."),
    "wod.not_a_firearm": _("Only a firearm can be fired point-blank."),
    "wod.not_close": _("Only an unarmed or melee attack can be all-out."),
    "wod.stabilise_first": _("%(who)s is dying, and must be stabilised before first aid."),
    "wod.already_cared_for": _("%(who)s is already being cared for."),
    "wod.nothing_to_treat": _("%(who)s has no wound that first aid can treat."),
    "wod.not_dying": _("%(who)s is not dying, so there is nothing to stabilise."),
    "wod.unhurt": _("%(who)s has no wounds."),
    "wod.blameless": _("%(who)s already has Morality 10."),
    "wod.already_that": _("%(who)s is that already."),
    "wod.no_spells": _(
        "Nobody casts spells in this campaign. The game master can add mages from the rulebook's packs."
    ),
    "wod.no_caster": _("%(who)s is not a being that casts spells."),
    "wod.no_arcanum": _("%(who)s has no dots in %(name)s."),
    "wod.not_vulgar": _("“%(clause)s” is about Paradox, which only a vulgar spell risks. Add “vulgar”."),
    "wod.rote_has_arcanum": _("%(name)s is added to a rote by itself. Name only the other traits."),
    "wod.doubt.sum": _("%(count)sd10 adds the dice up. To count successes, write only the number: %(count)s."),
    "wod.doubt.difficulty": _(
        "Difficulty %(needed)s asks for %(needed)s successes. It is not a target number: a die always succeeds on"
        " 8 or more."
    ),
    "wod.left_dying": _("Time neither heals nor kills the dying: %(targets)s. Stabilise them, or let rounds pass."),
}
