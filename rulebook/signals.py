"""How the apps above the rulebook hear of its changes. Each is sent inside the event that makes the change."""

from django.dispatch import Signal

# Arguments: entry (already saved), before (the name that it had).
entry_renamed = Signal()

# Argument: entry (not yet deleted). Rows that point at it must let go, since a cascade leaves no history.
entry_deleted = Signal()
