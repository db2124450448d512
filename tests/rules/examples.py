"""What the examples of the rulebook's verbs name."""

import tomllib
from dataclasses import replace

from rules.belongings import Handout, Thing
from rules.book import read_book

# Their keys. They need a book or belongings, and tests/rules/book/ plays them.
RULEBOOK = {"use", "condition", "give", "drop", "stash", "take", "table", "spawn", "handout", "cast", "transform"}
TABLES = tomllib.loads("""
powers.a.name = { es = "Mirada cegadora", en = "Blinding gaze" }
items.b.name = { es = "Venda", en = "Bandage" }
tables.c = { name = { es = "Rumores", en = "Rumours" }, dice = "1d1", rows = { 1 = "…" } }
creatures.d.name = { es = "Matón", en = "Thug" }

[beings.e]
name = { es = "Mago", en = "Mage" }
spells = "Arcanos"
groups.Arcanos = {}
traits = { Gnosis = { starts = 1 }, Fuerzas = { en = "Forces", group = "Arcanos" } }
counters.Mana = { trait = "Gnosis" }
""")
BOOK = read_book(TABLES)


def with_examples(world):
    things = (Thing("Venda", 2, "items:b"),)
    cast = (replace(one, powers=("powers:a",), things=things) for one in world.cast)
    letters = {
        title: Handout(title, title, frozenset(world.cast_ids), known=True) for title in ("La carta", "The letter")
    }
    return replace(world.put(*cast), book=BOOK, handouts=letters, stash=things)
