"""The rules name their states with adjectives, and cards store the masculine."""

from dataclasses import replace

from rules.hitos.tracks import STATES
from rules.words import Words

UNAWARE = Words("Desprevenido", "Unaware")

_NAMES = (UNAWARE, *(state.name for states in STATES.values() for state in states.values()))
FEMININE = {name: replace(name, es=f"{name.es[:-1]}a") for name in _NAMES if name.es.endswith("o")}
