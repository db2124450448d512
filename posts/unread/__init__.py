"""What each member has yet to read: the posts after their marker, other than their own and the deleted ones."""

from posts.unread.finding import Unread, first_unread, unread_scenes
from posts.unread.marking import Place, mark_all_read, mark_read, mark_unread_from, read

__all__ = ["Place", "Unread", "first_unread", "mark_all_read", "mark_read", "mark_unread_from", "read", "unread_scenes"]
