"""Maps as each reader may see them: their fog, their pictures, and what can be done on them."""
