"""Notices by mail: signed links, the messages, and the outbox."""
