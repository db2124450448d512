"""Notices on a phone's lock screen: Web Push, as in RFC 8030, 8291 and 8292."""
