"""Signals for the apps that import this one, which it cannot call."""

from django.dispatch import Signal

# The GM has saved a sheet in the admin. Arguments: request, viewer, edit (a finished SheetEdit).
sheet_saved = Signal()
