from posts.models.drafts import Draft
from posts.models.fights import Fight, Fighter
from posts.models.markers import Marker
from posts.models.pictures import Picture
from posts.models.posts import Card, Passage, Post, Version, Voice
from posts.models.saved_rolls import SavedRoll
from posts.models.scenes import CastMember, Chapter, Scene
from posts.models.waiting import Awaited, Pace, StandingOrder

__all__ = [
    "Awaited",
    "Card",
    "CastMember",
    "Chapter",
    "Draft",
    "Fight",
    "Fighter",
    "Marker",
    "Pace",
    "Passage",
    "Picture",
    "Post",
    "SavedRoll",
    "Scene",
    "StandingOrder",
    "Version",
    "Voice",
]
