"""What the rulebook's verbs say: cards, refusals and help. Stored cards need these codes for good: never drop one."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from characters.adapter import Phrase

_READ = _("Read the page")

NOTES: dict[str, Phrase] = {
    "condition": _("New condition"),
    "condition.ends": _("A condition ends"),
    "condition.set": "%(who)s: %(name)s",
    "condition.set.for": _("%(who)s: %(name)s, for %(span)s"),
    "condition.set.after": _("%(who)s: %(name)s, for this round and %(span)s more"),
    "condition.over": _("%(name)s ends for %(who)s"),
    "condition.acts": _("%(name)s takes effect on %(who)s"),
    "condition.no_defense": _("%(who)s cannot defend: %(name)s."),
    "modifier.score": "%(who)s · %(name)s: %(score)s %(change)s",
    "modifier.again": _("%(who)s · %(name)s: %(face)s-again."),
    "immune": _("%(who)s is immune to that harm"),
    "use": _("%(who)s uses %(name)s"),
    "use.on": lambda said: (
        (_("%(who)s uses %(name)s on %(targets)s") if said["targets"] else _("%(who)s uses %(name)s")) % said
    ),
    "use.spends": _("spends %(count)s %(name)s"),
    "use.works": _("It works on %(who)s"),
    "use.works.all": _("It works on %(targets)s"),
    "use.fails.all": _("It fails on %(targets)s"),
    "use.fails": _("It fails on %(who)s"),
    "entry.effect": "%(title)s: %(what)s",
    "entry.no_effect": _("[%(tag)s] has no effect. %(reason)s"),
    "entry.undone": _("What the earlier result did is taken back."),
    "timed.cut_short": _("The days' tags stopped at %(limit)s, which is the most for one post."),
    "thing.lot": "%(name)s × %(count)s",
    "thing.give": _("%(who)s gives %(what)s to %(target)s"),
    "thing.give.nobody": _("%(target)s receives %(what)s"),
    "thing.drop": _("%(who)s leaves %(what)s behind"),
    "thing.stash": _("%(who)s puts %(what)s in the party's stash"),
    "thing.stash.nobody": _("Added to the party's stash: %(what)s"),
    "thing.take": _("%(who)s takes %(what)s from the party's stash"),
    "thing.take.nobody": _("Taken from the party's stash: %(what)s"),
    "handout": _("Handed over: “%(name)s”"),
    "handout.passed": _("%(who)s passes on “%(name)s”"),
    "handout.to": _("to %(targets)s"),
    "handout.read": lambda said: f'<a href="{said["url"]}">{_READ}</a>',
    "handout.nobody": _("to nobody"),
    "table": _("Roll on %(name)s"),
    "table.on": lambda said: (
        (_("Roll on %(name)s for %(targets)s") if said["targets"] else _("Roll on %(name)s")) % said
    ),
    "table.row": "%(text)s",
    "table.figures": "? = %(figures)s",
    "spawn": _("Into the scene: %(what)s"),
    "spawn.names": "%(targets)s",
}

REFUSALS: dict[str, Phrase] = {
    "condition.unknown": _("The rulebook has no condition “%(typed)s”. To improvise one, put its name in quotes."),
    "condition.gm_only": _("Only the game master sets %(name)s."),
    "condition.not_yours": _("%(who)s did not choose %(name)s, so only the game master can end or extend it."),
    "condition.not_borne": _("%(name)s is not on %(targets)s."),
    "condition.end_alone": _("To end a condition, write no duration and no number."),
    "condition.has_modifiers": _(
        "%(name)s takes its modifiers from the rulebook. Only an improvised one takes a number."
    ),
    "condition.too_many": _("%(who)s has %(limit)s conditions, which is the most. End one first."),
    "condition.forbids": _("%(who)s cannot act: %(name)s."),
    "use.not_had": _("%(who)s does not have %(name)s."),
    "use.nothing": _("There is nothing to roll or spend for %(name)s. Just tell how it is used."),
    "use.needs_target": _("Say whom %(name)s is used on: add “on” and a name."),
    "use.too_many_targets": ngettext_lazy(
        "%(name)s takes %(count)s target at most.", "%(name)s takes %(count)s targets at most.", "count"
    ),
    "use.not_subdued": _("%(who)s must first be held by whoever uses it, or be unable to act."),
    "use.cost": _("It costs %(cost)s %(name)s, and %(who)s has %(left)s."),
    "use.no_roll": _("It has no roll, so it does not take “%(clause)s”."),
    "use.clause": _("Its roll does not take “%(clause)s”."),
    "entry.gm_only": _("Only the game master can use %(name)s."),
    "entry.nobody": _("“%(word)s” stands for nobody here."),
    "entry.too_many_dice": _("One use draws %(limit)s dice at most."),
    "entry.too_many_tags": _("The entries of one post run %(limit)s tags at most. Leave this one for another post."),
    "entry.changed_since": _("What that roll did has changed since, so it can no longer be revised."),
    "counter.per_round": _("In a fight, %(who)s can spend %(most)s %(name)s a round, and has spent %(spent)s."),
    "timed.rounds": _(
        "The conditions here would run more than %(limit)s tags in one post. Pass fewer rounds, or end some of them."
    ),
    "timed.days": _("Those days would run more than %(limit)s tags in one post. Let the time pass in shorter steps."),
    "thing.not_had": _("%(who)s carries no “%(typed)s”."),
    "thing.not_stashed": _("There is no “%(typed)s” in the party's stash."),
    "thing.too_few": _("%(who)s has only %(count)s of %(name)s."),
    "thing.few_stashed": _("The party's stash has only %(count)s of %(name)s."),
    "thing.too_many": _("A sheet or the stash holds %(limit)s different things at most."),
    "handout.public": _("Everyone can read “%(name)s” already."),
    "handout.to_whom": _("Say who gets it: add “to” and their names."),
    "spawn.too_many": _("One post brings in %(limit)s creatures at most."),
}

VERBS = {
    "use": _("Use a power or an item of your sheet."),
    "condition": _("Set a condition on someone, or end it."),
    "give": _("Hand a thing, a weapon or armour to someone. The narrator gives from nothing."),
    "drop": _("Leave a thing behind."),
    "stash": _("Put a thing in the party's stash."),
    "take": _("Take a thing from the party's stash."),
    "handout": _("Give a clue or a handout, or pass one on. Only those who get it see the card."),
    "table": _("Roll on a table of the rulebook."),
    "spawn": _("Bring creatures of the rulebook into the scene, each with a sheet of its own."),
}

CLAUSES = {
    "condition": _("One of the rulebook's. The game master improvises another by putting its name in quotes."),
    "duration": _("Rounds or game time. With none, it lasts until it is ended."),
    "end": _("End it instead of setting it."),
    "bearer_only": _("Only its bearer's player and the game master know of it."),
    "targets": _("Whom it is used on."),
    "thing": _("What is handed over."),
    "receivers": _("The game master may name nobody inside a secret passage."),
    "how_many": _("One, if left out."),
}
