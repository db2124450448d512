"""Fights as the site keeps and shows them. Their rules are in `rules.common`."""
