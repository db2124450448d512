"""One line for each verb, clause and switch."""

from django.utils.translation import gettext_lazy as _

from characters.adapter import SwitchText

VERBS = {
    "roll": _("Add the middle die to a characteristic and a skill, or test Endurance or Composure."),
    "aspect": _("Spend Drama on an aspect: to better your last roll, to spoil another's, or to add a fact."),
    "refuse": _("Undo an aspect used against you: hand back its point of Drama and pay one more."),
    "attack": _("Roll Reflexes + Combat against the target's Defense. The same dice give the damage."),
    "help": _("A check at 15 that adds to another character's next check."),
    "arcane": _("Use a power. It costs Sanity whether or not it works, and shakes those who see it."),
    "first_aid": _("Treat fresh wounds, once, with a check at 15."),
    "stabilise": _("Save someone who is dying, with a check at 15."),
    "calm": _("Bring someone crazed back, with a check at 15."),
    "round": _("End the round: the dying and the crazed make their tests."),
    "terror": _("Each tests Composure and loses Sanity."),
    "damage": _("Take Resistance or Sanity: an amount, a fall, a poison, an explosion or a fire."),
    "heal": _("Give back Resistance or Sanity."),
    "degeneration": _("Give or take Degeneration, and write its mark on the sheet."),
    "drama": _("Give or take Drama."),
    "session": _("Start a new game session: everyone's exhausted aspects return."),
    "notice": _("Each player character rolls blind, and those who pass read the passage."),
}

CLAUSES = {
    "difficulty": _("The total to reach: a number, or a name from easy (10) to extremely hard (30)."),
    "opposed": _("Who resists, and with what. A tie goes to them."),
    "aspect": _("Pay 1 Drama to read the highest die, or a double or triple added up."),
    "exhaust": _("Use an aspect for free, and lose it until the next session."),
    "exhausting": _("Pay no Drama, and lose the aspect until the next session."),
    "reroll": _("The dice to throw again: m is the lowest, C the middle one, M the highest."),
    "against": _("Whose roll it spoils. They gain 1 Drama."),
    "narrative": _("No roll: what the label says becomes true."),
    "on": _("An earlier roll than the last, by its label."),
    "traits": _("The characteristic and skill to roll."),
    "weapon": _("With none, you attack unarmed."),
    "using": _("Other traits than Reflexes + Combat, for a power or something improvised."),
    "damage": _("A number or dice, such as mC, in place of the weapon's damage."),
    "use": _("How great the effect is: minor (10), intermediate (15) or major (20)."),
    "witnesses": _("Who sees it; if left out, the other player characters."),
    "no_witnesses": _("Nobody sees it."),
    "exposure": _("How terrible it is, from unease to horror."),
    "amount": _("A number, or the dice to add up: m, C, M, mC, mM, CM or mCM."),
    "mental": _("Sanity instead of Resistance."),
    "fall": _("The height in metres."),
    "poison": _("The victim tests Endurance against it."),
    "explosion": _("What explodes. Damage reduction counts."),
    "fire": _("How much of the body burns: under half, up to three quarters, or more."),
    "partial": _("Caught by the edge of the explosion."),
    "total": _("Caught by the full explosion, as is assumed."),
    "minimum": _("The fire's lesser damage, as is assumed."),
    "maximum": _("The fire's greater damage."),
    "cause": _("Why: forbidden lore, straining a power, or contact with what lies beyond."),
    "side": _("Whether the mark is on the body or on the mind."),
    "mark": _("The mark that it leaves, for the sheet."),
}

SWITCHES = {
    "initiative_order": SwitchText(
        _("Order of initiative"),
        _("Who acts first in a round. A tie goes to the higher Reflexes."),
        {"ascending": _("Lowest first"), "descending": _("Highest first")},
    ),
    "strict_order": SwitchText(_("Strict order"), _("Nobody acts until those before them have. Fights take longer.")),
    "default_difficulty": SwitchText(_("Default difficulty"), _("For a roll that names none.")),
    "mind_rest_days": SwitchText(
        _("Days of mental rest"), _("How long someone Sane takes to regain all their Sanity.")
    ),
    "exhausts_per_session": SwitchText(
        _("Aspects exhausted in a session"), _("The most that one character may exhaust. With 0, each aspect once.")
    ),
    "cult_points": SwitchText(_("Points for a cult"), _("What a new cult shares among its four attributes.")),
}
