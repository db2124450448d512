"""Downloading everything that is one person's own."""
