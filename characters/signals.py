"""How the apps built on characters hear of their changes."""

from django.dispatch import Signal

# The GM has saved a sheet in the admin. Arguments: request, viewer, edit (a finished SheetEdit).
sheet_saved = Signal()
