"""Clauses and verbs that every system shares. A system lists the ones it wants."""
