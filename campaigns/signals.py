"""How the apps built on campaigns hear of its changes. Both are sent inside the transaction."""

from django.dispatch import Signal

# Arguments: campaign, member (its first GM).
campaign_started = Signal()

# Someone was removed, left or became a spectator. Arguments: member (already changed), by (the acting Viewer).
member_left = Signal()
