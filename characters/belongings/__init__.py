"""Conditions, things, powers and the stash: their rows, who may know of them, and their edits."""
