"""Candil's settings, but each card expires as it is stored: every page costs what its first reading does."""

from candil.settings import *  # noqa: F403
from candil.settings import CACHES

CACHES["cards"]["TIMEOUT"] = 0
