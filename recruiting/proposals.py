"""The character that an applicant proposes: the guide's answers, which become a sheet only if the GM accepts."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.html import conditional_escape

from characters.creation.answers import Review
from characters.creation.guide import Answers, Step, guide_for
from characters.forms.creation import StepForm
from core.edit_forms import in_words, plain
from posts.wording import as_text
from recruiting.models import Application

# The answers that go on the character itself, and not through the system's guide.
TEXTS = ("feminine", "description", "background")


def answers_of(application: Application) -> Answers:
    return {**guide_for(application.advert.campaign).blank(), **application.character}


def review_of(application: Application) -> Review:
    return Review.of(guide_for(application.advert.campaign), answers_of(application))


def fingerprint(application: Application) -> str:
    return hashlib.sha256(json.dumps(application.character, sort_keys=True).encode()).hexdigest()[:16]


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


def _rows(step: Step, answers: Answers) -> Iterator[tuple[Any, str]]:
    """What was filled in at one step: a label and its words for each row."""
    for _section, rows in StepForm(step=step, answers=answers).sections():
        for row in rows:
            if filled := [field for field in row if field.value()]:
                yield row[0].label, " · ".join(map(_words, filled))


def _words(field: forms.BoundField) -> str:
    value = plain(field.field, field.value())
    if isinstance(value, str):
        return in_words(field.field, value)
    # The label of a tick box may be HTML, whose first line is the name.
    ticked = (box.choice_label for box in field if box.data["selected"])
    return " · ".join(as_text(conditional_escape(label).partition("<br")[0]) for label in ticked)
