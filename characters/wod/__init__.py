"""World of Darkness on the Django side: its sheet, its wording and its page."""
