"""The columns that sheets and cults repeat."""

from typing import Any

from django.core.validators import MaxValueValidator
from django.db import models
from django_stubs_ext import StrOrPromise

# Far above the 10 of a new character: the GM may make anything.
HIGHEST_SCORE = 1000
PHRASE_LENGTH = 200


def score(label: StrOrPromise, default: int | None = 5, **options: Any) -> "models.PositiveSmallIntegerField[Any, Any]":
    return models.PositiveSmallIntegerField(
        label, default=default, validators=[MaxValueValidator(HIGHEST_SCORE)], **options
    )


def phrase(label: StrOrPromise, *, blank: bool = True, **options: Any) -> "models.CharField[str, str]":
    return models.CharField(label, max_length=PHRASE_LENGTH, blank=blank, **options)
