from posts.models.fights import Fight, Fighter
from posts.models.posts import Card, Passage, Post, Version, Voice
from posts.models.scenes import CastMember, Scene

__all__ = ["Card", "CastMember", "Fight", "Fighter", "Passage", "Post", "Scene", "Version", "Voice"]
