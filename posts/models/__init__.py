from posts.models.amendments import Addition, Amendment
from posts.models.drafts import Draft
from posts.models.fights import Declaration, Fight, Fighter, GameClock
from posts.models.holdings import Holding
from posts.models.maps import Layout, Map, SceneMap, Snapshot, Token
from posts.models.markers import Marker
from posts.models.pictures import Picture
from posts.models.pins import Pin
from posts.models.posts import Card, Passage, Post, Version, Voice
from posts.models.saved_rolls import SavedRoll
from posts.models.scenes import CastMember, Chapter, Scene
from posts.models.waiting import Awaited, Pace, StandingOrder

__all__ = [
    "Addition",
    "Amendment",
    "Awaited",
    "Card",
    "CastMember",
    "Chapter",
    "Declaration",
    "Draft",
    "Fight",
    "Fighter",
    "GameClock",
    "Holding",
    "Layout",
    "Map",
    "Marker",
    "Pace",
    "Passage",
    "Picture",
    "Pin",
    "Post",
    "SavedRoll",
    "Scene",
    "SceneMap",
    "Snapshot",
    "StandingOrder",
    "Token",
    "Version",
    "Voice",
]
