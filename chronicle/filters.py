"""What the chronicle's GET forms share."""

from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator


class DayField(forms.DateField):
    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})
    # Near the years 1 and 9999, converting a local day to UTC overflows.
    default_validators = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(9000, 1, 1))]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
