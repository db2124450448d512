"""The character that an applicant proposes: the guide's answers, which become a sheet only if the GM accepts."""

import json
from collections.abc import Iterator
from typing import Any

from django import forms

from characters.creation.answers import Review
from characters.creation.guide import Answers, Step, guide_for
from characters.forms.creation import StepForm
from core.edit_forms import in_words, label_text, plain
from recruiting.models import Application
from rules.text import digest_of

# The answers that go on the character itself, and not through the system's guide.
TEXTS = ("feminine", "description", "background")


def answers_of(application: Application) -> Answers:
    return {**guide_for(application.advert.campaign).blank(), **application.character}


def review_of(application: Application) -> Review:
    return Review.of(guide_for(application.advert.campaign), answers_of(application))


def fingerprint(application: Application) -> str:
    return digest_of(json.dumps(application.character, sort_keys=True))


def summary(application: Application) -> dict[str, Any]:
    """The context of recruiting/proposal.html."""
    steps, answers = guide_for(application.advert.campaign).steps, answers_of(application)
    review = review_of(application)
    return {
        "proposal": answers,
        "review": review,
        "summary": [(step, review.at(step.key)) for step in steps],
        "choices": [(step.title, rows) for step in steps if (rows := list(_rows(step, answers)))],
    }


def _rows(step: Step, answers: Answers) -> Iterator[tuple[str, str]]:
    """What was filled in at one step: a label and its words for each answer."""
    for _section, rows in StepForm(step=step, answers=answers).sections():
        for row in rows:
            filled = [field for field in row if field.value()]
            # A name and its rating are one answer. Two lists side by side, such as Virtue and Vice, are two.
            if all(field.widget_type == "select" for field in row):
                yield from ((label_text(field.label), _words(field)) for field in filled)
            elif filled:
                yield label_text(row[0].label), " · ".join(map(_words, filled))


def _words(field: forms.BoundField) -> str:
    return in_words(field.field, plain(field.field, field.value()))
