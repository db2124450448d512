"""How to write and roll in this campaign, from the declarations that the parser reads."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters.belongings.access import known_beings
from characters.roster import Roster
from posts.builder import titles
from posts.wording import Wording
from rules.system import System
from rules.tags.verbs import MODIFIER, UNIVERSAL, Clause, Verb
from rules.words import Words


@campaign_view
def help_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    wording = Wording(Roster.of(viewer))
    system = wording.adapter.system_of(viewer.campaign)
    beings = known_beings(viewer)
    casting = system.book.spell_verb
    listed = [verb for verb in system.verbs if verb.key not in system.unlisted and verb.is_offered(beings)]
    if casting and casting not in listed:
        unused = set(casting.clauses) - set(system.check.clauses)
        listed = [
            replace(verb, clauses=tuple(one for one in verb.clauses if one not in unused))
            if unused & set(verb.clauses)
            else verb
            for verb in listed
        ]
    verbs = [_verb(verb, system, wording) for verb in sorted(listed, key=lambda verb: verb is not system.check)]
    context = {
        "tab": "scenes",
        "system": viewer.campaign.get_system_display(),
        "for_everyone": [verb for verb in verbs if not verb["gm_only"]],
        "for_the_gm": [verb for verb in verbs if verb["gm_only"]],
        "universal": [_clause(clause, wording) for clause in UNIVERSAL],
        "notice": None if system.notice.key in system.unlisted else _verb(system.notice, system, wording),
        "first_example": verbs[0]["example"],
    }
    return render(request, "posts/builder/help.html", context)


def _verb(verb: Verb, system: System, wording: Wording) -> dict[str, Any]:
    return {
        "key": verb.key,
        "word": verb.words.of(wording.language),
        "title": titles.verb_title(verb, wording),
        "help": titles.verb_help(verb, wording),
        "example": verb.example.of(wording.language) if verb.example else "",
        "also": _also(verb.words, wording),
        "gm_only": verb.gm_only,
        "requestable": verb.requestable,
        "clauses": [_clause(clause, wording) for clause in verb.clauses if system.has_use_for(verb, clause)],
    }


def _clause(clause: Clause[Any], wording: Wording) -> dict[str, Any]:
    return {
        "word": clause.words.of(wording.language) if clause.words else "+2, -1" * (clause is MODIFIER),
        "takes": ""
        if clause.kind.widget == "flag" or clause is MODIFIER
        else clause.kind.expected.of(wording.language),
        "help": titles.clause_help(clause, wording),
        "also": _also(clause.words, wording) if clause.words else [],
        "required": clause.required,
        "gm_only": clause.gm_only,
    }


def _also(words: Words, wording: Wording) -> list[str]:
    return [word for word in dict.fromkeys(words.spellings) if word != words.of(wording.language)]
