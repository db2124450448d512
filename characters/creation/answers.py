"""A character's answers as a whole: the system's, and the name and languages that every character has."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from characters.creation.guide import Answers, Budget, Guide, Problem, guide_for
from characters.models import Character, Draft
from characters.storage import store_list
from rules.text import digest_of


def on_sheet(character: Character) -> Answers:
    languages = [language.name for language in character.languages.all()]
    return {**guide_for(character.campaign).read(character), "languages": languages}


def so_far(character: Character) -> Answers:
    draft = Draft.objects.filter(character=character).first()
    # The GM can make a draft of any character in the admin.
    return draft.answers if draft else on_sheet(character)


def write(character: Character, answers: Answers) -> None:
    guide_for(character.campaign).write(character, answers)
    store_list(character.languages, [{"name": name} for name in answers.get("languages", ())])


def fingerprint(character: Character) -> str:
    """Tells whether a sheet is still the one that the GM read."""
    return digest_of(json.dumps([character.name, on_sheet(character)], sort_keys=True), 64)


@dataclass(frozen=True)
class Review:
    budgets: Sequence[Budget]
    problems: Sequence[Problem]

    @classmethod
    def of(cls, guide: Guide, answers: Answers) -> "Review":
        return cls(guide.budgets(answers), list(guide.problems(answers)))

    @property
    def legal(self) -> bool:
        return not self.problems and all(budget.spent == budget.allowed for budget in self.budgets)

    @property
    def blocked(self) -> bool:
        return any(problem.blocking for problem in self.problems)

    def at(self, step: str) -> "Review":
        return Review([b for b in self.budgets if b.step == step], [p for p in self.problems if p.step == step])
