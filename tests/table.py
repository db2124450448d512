"""Fixtures for a table at play."""
