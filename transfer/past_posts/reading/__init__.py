"""Reading past posts from whatever files a group brings. It needs no database."""

from transfer.past_posts.reading.sheets import read_sheet

__all__ = ["read_sheet"]
