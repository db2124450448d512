"""The codes of the Hitos engine, in words."""
