"""The pages in which a GM describes a game of their own: its sheet and its check."""
