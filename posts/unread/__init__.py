"""What each member has yet to read: the posts after their marker, other than their own and the deleted ones, and those
in which an edit gave them something new.
"""

from posts.unread.marking import UnreadPosition, mark_read, mark_read_up_to, mark_unread_from, read
from posts.unread.queries import Unread, bound_of, first_unread, unread_scenes

__all__ = [
    "Unread",
    "UnreadPosition",
    "bound_of",
    "first_unread",
    "mark_read",
    "mark_read_up_to",
    "mark_unread_from",
    "read",
    "unread_scenes",
]
