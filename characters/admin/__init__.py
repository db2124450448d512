"""The game master's pages in the Django admin. Each system adds its lists in characters/<system key>/admin.py."""

from characters.admin import character, house_rules

__all__ = ["character", "house_rules"]
