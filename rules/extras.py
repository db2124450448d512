"""An extra's sheet lists a few whole pools, such as `Ataque 5, Sigilo 4`, and each stands for any sum that names it."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules.words import Name, Words, same_name

ATTACK = Words("Ataque", "Attack")
_POOL = re.compile(r"\s*([^\W\d][\w .'-]*?)\s*[:= ]\s*\+?([0-9]{1,3})\s*")


@lru_cache(maxsize=512)
def read_pools(text: str) -> Mapping[str, int]:
    """Raises ValueError with the piece that is no name and number."""
    pools = {}
    for piece in filter(str.strip, re.split(r"[,;\n]", text)):
        if not (found := _POOL.fullmatch(piece)):
            raise ValueError(piece.strip())
        pools[found[1]] = int(found[2])
    return pools


def write_pools(pools: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {size}" for name, size in pools.items())


def pool_for(text: str, traits: Iterable[Name], *, attack: bool = False) -> tuple[str, int] | None:
    """The pool that a roll of these traits uses instead of them. The last trait, the skill, is tried first."""
    if not text:
        return None
    wanted = [*reversed(list(traits)), *[ATTACK] * attack]
    return next((pool for name in wanted for pool in read_pools(text).items() if same_name(pool[0], name)), None)
