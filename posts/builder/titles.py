"""What verbs and clauses are called on a button, and their lines of help."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from core.text import capfirst
from posts.wording import Wording, help
from rules.tags.kinds import Kind
from rules.tags.verbs import Clause, Verb

# Titles for the verbs and clauses whose keyword alone would say too little.
VERBS = {
    "plain": _("Plain dice"),
    "request": _("Ask for a roll"),
    "first_aid": _("First aid"),
    "fight_end": _("End the fight"),
    "run_to": _("Run somewhere"),
    "xp": _("Experience"),
    "round": _("Next round"),
    "use": pgettext_lazy("powers and items", "Use"),
    "cast": pgettext_lazy("magic", "Spell"),
    "stash": _("Put in the stash"),
    "take": _("Take from the stash"),
    "table": _("Roll on a table"),
    "spawn": _("Bring in creatures"),
    "handout": _("Give a clue"),
    "notice": _("For those who notice it"),
    "extended": _("Start an extended action"),
    "extended_next": _("Continue an extended action"),
}
CLAUSES = {
    "difficulty": _("Difficulty"),
    "secret_difficulty": _("Secret difficulty"),
    "modifier": _("Modifier"),
    "label": _("What it is for"),
    "being": _("Into what"),
    "where": _("Square"),
    "exposure": _("How strong"),
    "way": _("How it is rolled"),
    "own_dice": _("Dice"),
    "weapon": _("Weapon"),
    "targets": _("Target"),
    "condition": _("Condition"),
    "duration": _("How long"),
    "end": _("End it"),
    "receivers": _("Who gets it"),
    "how_many": _("How many"),
    "amount": _("How much"),
    "change": _("How much"),
    "points": _("How much"),
}


def verb_title(verb: Verb, wording: Wording) -> str:
    if verb.key in VERBS:
        return str(VERBS[verb.key])
    title = verb.words.of(wording.language)
    # A verb with no clauses may share its keyword with others, so its example is its title: "spend willpower".
    if verb.claims and verb.example and not verb.clauses:
        title = verb.example.of(wording.language)
    return capfirst(title)


def verb_help(verb: Verb, wording: Wording) -> str:
    return str(wording.adapter.verb_help.get(verb.key) or help.VERBS.get(verb.key, ""))


def clause_title(clause: Clause[Any], wording: Wording) -> str:
    if clause.key in CLAUSES:
        return str(CLAUSES[clause.key])
    return capfirst(clause.words.of(wording.language)) if clause.words else kind_title(clause.kind, wording)


def kind_title(kind: Kind[Any], wording: Wording) -> str:
    if kind.widget in ("span", "amount"):
        return str(CLAUSES["amount"])
    return capfirst(kind.expected.of(wording.language))


def clause_help(clause: Clause[Any], wording: Wording) -> str:
    return str(wording.adapter.clause_help.get(clause.key) or help.CLAUSES.get(clause.key, ""))
