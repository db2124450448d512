"""Who each scene waits for, and what happens when they do not come."""

from posts.waiting.waits import Wait, waits_for, waits_for_seats

__all__ = ["Wait", "waits_for", "waits_for_seats"]
