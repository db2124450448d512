"""Signals for the apps that import this one, which it cannot call."""

from django.dispatch import Signal

# The GM has saved a sheet in the admin. Arguments: request, viewer, edit (a finished SheetEdit).
sheet_saved = Signal()

# A sheet is about to be shown. Arguments: viewer, character. Its receiver returns the id of the first event that is
# kept from this reader because the character is hiding, or None.
sheet_read = Signal()
