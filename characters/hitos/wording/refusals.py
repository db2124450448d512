from django.utils.translation import gettext_lazy as _

from characters.adapter import Phrase

REFUSALS: dict[str, Phrase] = {
    "hitos.trait_subtracted": _("Only numbers can be subtracted, and “%(typed)s” is not one."),
    "hitos.test_alone": _("%(name)s is rolled alone, with no other trait."),
    "hitos.no_characteristic": _("A check needs a characteristic. They are %(characteristics)s."),
    "hitos.two_characteristics": _("A check takes one characteristic: choose between %(names)s."),
    "hitos.two_skills": _("A check takes one skill at most: choose between %(names)s."),
    "hitos.no_cult": _("%(who)s belongs to no cult, and so cannot roll %(name)s."),
    "hitos.cult_unknown": _("Only the game master can make a non-player character roll %(name)s."),
    "hitos.plain_check": _(
        "%(formula)s adds up all three dice, and a Hitos check reads only the middle one. "
        "For a check, name its traits: [roll Reflexes + Subterfuge]."
    ),
    "hitos.opposed_difficulty": _("An opposed roll has no difficulty: the other side's roll takes its place."),
    "hitos.down": _("%(who)s is down, and can take no part in this."),
    "hitos.help_pending": _("%(who)s has not yet used your earlier help."),
    "hitos.either": _("Write either “%(one)s” or “%(other)s”, not both."),
    # Aspects and Drama
    "hitos.no_drama": _("%(who)s has no Drama left. An aspect of one's own can be exhausted instead."),
    "hitos.no_drama_to_refuse": _(
        "Refusing takes %(needed)s points of Drama, the one just gained and another, and %(who)s does not have them."
    ),
    "hitos.exhausted": _("“%(aspect)s” is exhausted until the next session."),
    "hitos.exhaust_limit": _("%(who)s cannot exhaust more aspects this session: the limit is %(limit)s."),
    "hitos.exhaust_own": _("Only a character's own aspect can be exhausted."),
    "hitos.one_aspect": _("A roll takes only one aspect."),
    "hitos.not_own_roll": _("An aspect can be declared only for the character's own roll."),
    "hitos.only_against": _(
        "The game master uses aspects only against someone. For any other use, act as a character."
    ),
    "hitos.narrative_label": _(
        "Say what the aspect brings into the story, under “What it is for” or, in a tag, in quotes."
    ),
    "hitos.narrative_roll": _("A narrative aspect changes no roll, so it names no dice and no target."),
    "hitos.no_roll": _("%(who)s has no roll in this scene that an aspect could change."),
    "hitos.roll_too_old": _("That is not one of the recent rolls of %(who)s."),
    "hitos.roll_blind": _("A blind roll takes no aspect afterwards."),
    "hitos.roll_initiative": _("That roll is an initiative, which takes no aspect."),
    "hitos.defied": _("An aspect against that roll has been refused, so it takes no other against."),
    "hitos.track_changed": _(
        "It is too late to change the roll: the Resistance or Sanity that it decided has changed since. "
        "The aspect can still be narrative, or the game master can force it."
    ),
    "hitos.help_gone": _("It is too late: that help has been used or has lapsed."),
    "hitos.nothing_to_refuse": _("There is no aspect against %(who)s to refuse."),
    # Harm, care and the arcane
    "hitos.one_harm": _("Name one source of harm: an amount, a fall, a poison, an explosion or a fire."),
    "hitos.goes_with": _("Here “%(clause)s” goes only with: %(source)s."),
    "hitos.stabilise_first": _("%(who)s is dying, and must be stabilised before first aid."),
    "hitos.nothing_to_treat": _("%(who)s has no untreated wounds."),
    "hitos.not_dying": _("%(who)s is not dying."),
    "hitos.not_crazed": _("Only the crazed can be calmed, and %(who)s is not."),
    "hitos.no_arcane": _("%(who)s does not have the arcane skill “%(name)s” at 1 or more."),
    "hitos.no_arcane.nearest": _("%(who)s does not have the arcane skill “%(name)s”. Did you mean %(nearest)s?"),
}
