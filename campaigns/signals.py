"""How the apps built on campaigns hear of its changes. All are sent inside the transaction."""

from django.dispatch import Signal

# Arguments: campaign, member (its first GM).
campaign_started = Signal()

# Someone became a GM of a campaign that already existed. Sent under its lock. Argument: member (already changed).
gm_seated = Signal()

# Someone was removed, left or became a spectator. Arguments: member (already changed), by (the acting Viewer).
member_left = Signal()

# Sent under the campaign's lock, and also when a deleted campaign is restored.
# Arguments: campaign (no longer paused), since (when the pause began).
pause_lifted = Signal()

# The last thing that happens under the campaign's lock. Argument: record.
recording_ends = Signal()

# A form has a new description. A receiver refuses it by raising ValidationError. Argument: text.
description_written = Signal()
