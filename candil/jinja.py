"""Jinja2 draws what a page repeats by the dozen, posts and cards, several times as fast as Django's templates.

`makemessages` finds `_("…")` in these templates, but no plural and no context: word those in Python and pass them in.
"""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext
from jinja2 import Environment


def environment(**options: Any) -> Environment:
    made = Environment(**options)
    made.globals.update(_=gettext, url=lambda name, *args: reverse(name, args=args))
    return made
