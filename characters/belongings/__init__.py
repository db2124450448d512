"""Conditions, things, powers and the stash: who may know of them, how they read, and their edits."""
