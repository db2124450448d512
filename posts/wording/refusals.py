"""Why a post or one of the shared verbs was refused."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.adapter import Phrase

_REMEDIES = {
    "stabilise": _("Unless someone steps in, %(risks)s. There is still time to stabilise."),
    "calm": _("Unless someone steps in, %(risks)s. There is still time to calm them."),
    "heal": _("With bad dice, %(risks)s. Healing first lowers the risk."),
    "": _("With very bad dice, %(risks)s."),
}


def _deadly(said: Mapping[str, Any]) -> str:
    if said.get("certain"):
        return _("This will be the end of %(targets)s. There is still time to stabilise or heal.") % said
    struck = _("At their very worst, the declared actions would be the end of %(struck)s.")
    sentences = {"risks": _REMEDIES[said["remedy"]], "struck": struck}
    return " ".join(sentence % said for about, sentence in sentences.items() if said.get(about))


def _harmful(said: Mapping[str, Any]) -> str:
    fates = {
        "dead": (_("This can kill %(dead)s."), _("This will kill %(dead)s.")),
        "dying": (_("This can leave %(dying)s at death's door."), _("This will leave %(dying)s at death's door.")),
        "crazed": (
            _("This can leave %(crazed)s on the brink of madness."),
            _("This will leave %(crazed)s on the brink of madness."),
        ),
    }
    return " ".join((will if said["certain"] else can) % said for fate, (can, will) in fates.items() if said[fate])


def _cannot_act(said: Mapping[str, Any]) -> str:
    """A secret condition is not named."""
    return (_("%(who)s cannot act: %(name)s.") if said.get("name") else _("%(who)s is in no state to act.")) % said


REFUSALS: dict[str, Phrase] = {
    "post.empty": _("Write something first."),
    "post.closed": _("This scene is closed. Your text is still here."),
    "post.not_allowed": _("You can read this scene, but not write in it."),
    "post.voice": _("You cannot write as that character here. Choose another under “Write as”."),
    "post.addressee": _("One of the addressees is no longer in play. Choose them again."),
    "spawn.too_many_tags": _("A post takes %(limit)s of these tags. One can bring in many: [spawn Thug, 6]."),
    "spawn.broken": _("%(name)s can no longer be made as the rulebook describes it. Edit that entry. (%(cause)s)"),
    "post.key_spent": _(
        "This draft was already published, from another tab or device, with other text. "
        "This version was not: read what is there, and send it again if you still want to."
    ),
    "post.draft_changed": _(
        "This draft was changed in another tab or on another device. Check its text, voice and addressees, "
        "then send it again."
    ),
    "post.readers_changed": _(
        "The readers of a private passage are no longer those that the preview named. Check it, then send it again."
    ),
    "post.new_round": _("Round %(round)s began while you were writing. Read what happened, then send it again."),
    "post.fight_over": _("The fight ended while you were writing. Read what happened, then send it again."),
    "post.new_roll": _(
        "There is a newer roll than the one you had in front of you, and this would change it. "
        "Look at it, then send it again."
    ),
    "post.unseen": _("Others have posted while you were writing. Read what happened, then send it again."),
    "first.no_tag": _("That tag is no longer in the text as it was. Look at the preview, and try again."),
    "first.after_spawn": _("Roll first the tag that brings the creatures in, or publish the whole post."),
    "first.in_notice": _("A tag inside a perception or a language passage is only rolled on publishing."),
    "edit.who_reads": _("Choose below who reads this passage now."),
    "edit.not_allowed": _(
        "This post has been deleted, or you can no longer write here in its voice. Your text is still here."
    ),
    "edit.new_notice": _("An edit rolls nothing, so it cannot add or change a perception passage. Use a new post."),
    "passage.no_language": _("Say which language it is in: [language=Latin]."),
    "offer.closed": _("That roll is no longer waiting."),
    "offer.stale": _("That roll can no longer be made as it was asked for. Tell the game master."),
    "plea.needless": _("That tag no longer needs the game master's leave. Try it again."),
    "reaction.gone": _("That roll can no longer be changed in this way."),
    "reaction.choose": _("Choose one first."),
    "builder.unwritable": _("That cannot be written as a tag. Try it with other words."),
    "builder.too_many_saved": _("A character keeps at most %(limit)s saved rolls. Delete one first."),
    "doubt.deadly": _deadly,
    "doubt.unheard": _(
        "This request will not reach %(targets)s: it stands in a secret for others. Move it out, or ask only those."
    ),
    "doubt.language": _(
        "No sheet that you can read has the language “%(typed)s”, so perhaps nobody would understand this passage. "
        "Did you mean “%(nearest)s”?"
    ),
    "warning.deadly": _harmful,
    "builder.nobody": _("There is nobody to use it on."),
    "request.extras": _("An answer may only add what is yours to add, such as Willpower, a specialty or an aspect."),
    "doubt.typo": _("“%(typed)s” is not a verb, so this stays as text and rolls nothing. Did you mean “%(word)s”?"),
    "tag.no_verb": _("“%(typed)s” does not start with something that can be done here."),
    "tag.length_limit": _("A tag holds at most %(limit)s characters."),
    "tag.number_limit": _("Numbers go up to %(limit)s."),
    "tag.time_limit": _("One tag lets at most %(limit)s years pass."),
    "tag.gm_only": _("Only the game master may write “%(word)s”."),
    "tag.unclosed_quote": _("A quotation mark is not closed."),
    "tag.dangling_sign": _("Something is missing after a + or a −."),
    "tag.missing": _("Something is missing: expected %(expected)s."),
    "tag.missing_clause": _("This tag also needs: %(clause)s."),
    "tag.expected": _("“%(typed)s” is not understood: expected %(expected)s."),
    "tag.out_of_range": _("“%(typed)s” must be between %(least)s and %(most)s."),
    "tag.twice": _("This is written twice: %(clause)s."),
    "tag.misplaced": _("“%(clause)s” does not go with “%(word)s”."),
    "tag.unknown_clause": _(
        "“%(typed)s” is not understood. The nearest is “%(nearest)s”; “%(word)s” takes %(clauses)s. "
        "A label goes in quotes."
    ),
    "name.ambiguous": _("“%(typed)s” could be more than one: %(matches)s. Write a little more."),
    "name.nearest": _("“%(typed)s” is not known here: expected %(expected)s. Did you mean “%(nearest)s”?"),
    "name.unknown": _("“%(typed)s” is not known here: expected %(expected)s, and there is none to choose."),
    "name.absent": _("%(name)s is not in this scene. The game master can add them to its cast."),
    "actor.needed": _("“%(word)s” needs a character. Write as one, or add “as” and a name to the tag."),
    "actor.not_yours": _("%(who)s is not your character."),
    "actor.seized": _("%(who)s is in the game master's hands now."),
    "dead": _("%(who)s is dead."),
    "cannot_act": _cannot_act,
    "oneself": _("A character cannot be their own target here."),
    "nobody": _("There is no player character in this scene for that."),
    "counter.short": _("%(who)s has only %(left)s of %(name)s."),
    "counter.none": _("%(who)s has no %(name)s on the sheet."),
    "fight.none": _("No fight is running in this scene."),
    "fight.running": _("Time cannot pass during a fight. End the fight first."),
    "fight.not_joined": _("%(who)s has not joined the fight. Join it with [initiative]."),
    "fight.already_in": _("%(who)s is already in the fight."),
    "fight.elsewhere": _("%(who)s is in another scene's fight."),
    "fight.acted": _("%(who)s has already acted this round."),
    "fight.surprised": _("%(who)s is surprised, and cannot act until the next round."),
    "fight.not_yet": _("This campaign plays in strict order, and %(who)s has yet to act."),
    "fight.nobody": _("Tick at least one character."),
    "fight.not_in": _("%(who)s is not in the fight."),
    "fight.last_fighter": _("%(who)s is the only one left. End the fight instead."),
    "fight.at_the_top": _("%(who)s is already at the top of the order."),
    "fight.at_the_bottom": _("%(who)s is already at the bottom of the order."),
    "fight.no_place": _("%(who)s has not rolled initiative, and so has no place in the order to change."),
    "fight.in_flashback": _("A flashback has no rounds. Attacks work in it without starting a fight."),
    "fight.moved_on": _("The fight has moved on since you last saw it, so nothing was done. Here it is as it stands."),
    "declared.twice": _("%(who)s has one action this round, and this post declares two. Leave one."),
    "declared.stale": _("It named someone or something that is no longer here."),
    "declared.gone": _("That declaration is no longer waiting."),
    "declared.unchanged": _("That is what was declared already. Change its modifier or its target."),
    "clock.unreadable": _("Give a date, such as 1999-10-31, and a time, such as 23:30."),
    "order.one_tag": _("Write a single tag, and nothing else."),
    "order.no_action": _("A standing order must be this character's own action for the round, such as an attack."),
    "fight.late_surprise": _("A surprise can only open a fight, and this one has begun."),
    "fight.surprise_outsider": _("%(who)s springs the surprise but is not named among the fighters."),
}
