"""How the apps above the rulebook hear of its changes."""

from django.dispatch import Signal

# Sent inside the event that deletes them. Arguments: campaign, entries (rows, not yet deleted).
# Whatever links to them must let go, row by row, so that a void of the event links it again.
entries_deleted = Signal()
