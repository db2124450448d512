"""One line of help for each shared verb and clause, by key. A system's adapter may override it."""

from django.utils.translation import gettext_lazy as _

from posts.wording import effects, maps

VERBS = {
    **maps.VERBS,
    **effects.VERBS,
    "plain": _("Roll plain dice, such as 2d6+3, with no sheet."),
    "request": _("Ask players for a roll. Each gets a button for it."),
    "notice": _("A passage that only some will read: each player character rolls blind, and those who pass see it."),
    "fight": _("Start a fight, or add to it, and roll initiative."),
    "fight_end": _("End the fight."),
    "initiative": _("Join the running fight."),
    "round": _("End the round: bleeding, staying conscious, dying."),
    "pass": _("Give up this round's action."),
    "time": _("Let game time pass, for healing and recovery."),
    "spend": _("Spend points of a counter on your sheet."),
    "regain": _("Give back points of a counter."),
    "xp": _("Give or take experience."),
}

CLAUSES = {
    **effects.CLAUSES,
    "label": _("A few words, shown on its card."),
    "modifier": _("Added to the roll; several add up."),
    "hidden": _("Only you and the game master see it."),
    "blind": _("Only the game master sees the dice and the outcome."),
    "as": _("Act as another character that you control."),
    "force": _("Lift the rules on when and whether someone may act. The card shows it."),
    "reflexive": _("It does not take the round's action."),
    "secret_difficulty": _("The players are not told the difficulty."),
    "advantage": _("The largest single die is rolled twice, and the higher is kept."),
    "disadvantage": _("The largest single die is rolled twice, and the lower is kept."),
    "surprise": _("Who springs the ambush. The others cannot act in the first round."),
    "declared": _("Everyone declares in any order, and it is all rolled when the round ends."),
    "for": _("Time passes only for these characters."),
    "points": _("How many points; one if left out."),
    "counter": _("Which counter."),
    "change": _("How much to give; a minus takes away."),
    "radius": _("In metres. It takes everyone who is that near to the target or the square."),
    "where": _("The square, or “off”."),
    "asked": _("What they are to roll."),
}
