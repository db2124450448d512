"""The accent colours that a campaign may take. They are a fixed set, so that text in any of them can be read."""

from django.db import models
from django.utils.translation import pgettext_lazy


class Accent(models.TextChoices):
    """Each has its colours in static/css/face.css."""

    AMBER = "amber", pgettext_lazy("colour", "Amber")
    WINE = "wine", pgettext_lazy("colour", "Wine")
    MOSS = "moss", pgettext_lazy("colour", "Moss")
    SEA = "sea", pgettext_lazy("colour", "Sea")
    NIGHT = "night", pgettext_lazy("colour", "Night")
    SLATE = "slate", pgettext_lazy("colour", "Slate")


# For books and pictures, which have no theme: one tone that shows on paper and on the night sky.
INKS: dict[str, str] = {
    Accent.AMBER: "#d98a2b",
    Accent.WINE: "#cf5577",
    Accent.MOSS: "#74a04a",
    Accent.SEA: "#36a3a6",
    Accent.NIGHT: "#5f8fdc",
    Accent.SLATE: "#8794a6",
}
