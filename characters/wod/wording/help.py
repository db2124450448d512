"""One line on each switch, verb and clause."""

from django.utils.translation import gettext_lazy as _

from characters.adapter import SwitchText

SWITCHES = {
    "wound_penalties": SwitchText(
        _("Wound penalties"), _("With two, one or no empty health boxes, rolls lose 1, 2 or 3 dice.")
    ),
    "exceptional_at_five": SwitchText(
        _("Exceptional at five successes"),
        _("Five successes are exceptional whatever the difficulty, in place of five above it."),
    ),
    "defense_wear": SwitchText(
        _("Defense wears down"), _("In a fight, each attack lowers its target's Defense by 1 until the round ends.")
    ),
    "strict_order": SwitchText(
        _("Strict initiative order"), _("In a fight, nobody may act before those ahead of them have.")
    ),
}

VERBS = {
    "check": _("Roll traits from the sheet, or a number of dice. Each 8, 9 or 10 is a success."),
    "extended": _("Start a long task, whose successes add up over several rolls."),
    "extended_next": _("Make the next roll of a long task."),
    "help": _("Help someone: each success is one more die on their next check."),
    "notice": _("Each player character rolls blind, and those who pass read the passage."),
    "attack": _("Attack someone. A hit goes through their armour and marks their sheet."),
    "knockdown": _("An unarmed attack that leaves its target prone, unhurt."),
    "grapple": _("An unarmed attack that holds its target, who loses their Defense."),
    "dodge": _("Until your next action, roll twice your Defense against each attack."),
    "aim": _("One more die on your next shot or throw at that target, up to three."),
    "run": _("Move twice your Speed, with no Defense. You may end with an all-out attack."),
    "escape": _("Struggle out of a hold, or let go of whomever you hold."),
    "stand": _("Get up from the ground."),
    "spend_willpower": _("Spend a point of Willpower on a power or the like."),
    "resist": _("Spend Willpower so that a resistance attribute counts 2 higher, once."),
    "vice": _("Give back a point of Willpower for indulging a Vice."),
    "virtue": _("Give back all Willpower for following a Virtue."),
    "damage": _("Mark wounds, ignoring armour. Players may only wound their own characters."),
    "first_aid": _("Roll Dexterity + Medicine to halve the time that bashing and lethal wounds take to heal."),
    "stabilise": _("Roll Dexterity + Medicine to stop someone bleeding to death."),
    "heal": _("Clear wounds at once: the lightest, or those of one kind."),
    "hospital": _("Put someone in hospital, which stabilises them and speeds up healing."),
    "cast": _("Roll Gnosis and an Arcanum. A vulgar spell risks Paradox first."),
    "transform": _("Turn someone into a being of the rulebook, or into a mortal. They keep their traits and counters."),
    "sin": _("Test a character's Morality after a wrong deed."),
    "redeem": _("Give back a dot of Morality."),
}

CLAUSES = {
    "willpower": _("Spend a point for 3 more dice, or 2 if you only roll resistance attributes."),
    "specialty": _("One more die, for a specialty of a skill that you roll."),
    "again": _("Dice of this number or more draw another: 8, 9 or 10."),
    "no_again": _("Not even a 10 draws another die."),
    "unaided": _("Keep any waiting help for a later roll."),
    "difficulty": _("How many successes are needed."),
    "against": _("The other side rolls too, and you need more successes."),
    "resisted": _("Subtract their Resolve, Composure or Stamina from your dice."),
    "with": _("The traits that you help with."),
    "every": _("How long each roll takes; an hour if left out."),
    "weapon": _("Its number adds to the wounds of a hit. With none, you attack unarmed."),
    "all_out": _("Two more dice at close quarters, and no Defense until your next action."),
    "point_blank": _("A shot from so near that the target's Defense counts."),
    "thrown": _("Throw the weapon, with Dexterity + Athletics."),
    "zone": _("Aim at a part of the body: fewer dice, but armour may not cover it."),
    "piercing": _("The attack skips standard armour."),
    "no_defense": _("The target's Defense counts as 0."),
    "using": _("Attack with other traits, for a power or an odd weapon."),
    "weapon_damage": _("The weapon's damage, and its kind of wound if you give one."),
    "wounds": _("How many wounds, and of what kind."),
    "cleared": _("How many wounds to clear, and of what kind if it matters."),
    "being": _("What they become."),
    "rote": _("Roll these traits instead of Gnosis, with one Paradox die fewer."),
    "vulgar": _("It is plainly magic, so Paradox is rolled first. Its successes come off the spell's dice."),
    "sleepers": _("Mortals are watching: two more Paradox dice."),
    "tool": _("One Paradox die fewer."),
    "mana": _("Each point spent takes a Paradox die away."),
    "contain": _("Each Paradox success is a bashing wound, and does nothing else."),
    "level": _(
        "The lower, the worse: 10 is a mean thought, "
        "8 hurting someone, 6 a robbery, 4 killing in a rage, 1 an atrocity."
    ),
}
