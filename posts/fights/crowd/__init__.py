"""The crowd's turn: every fighter that the GM moves acts in one post."""
