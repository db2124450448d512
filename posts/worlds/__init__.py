"""Loading a scene and its fight as the engine's World, and storing what the engine changed."""

from posts.worlds.scenes import WorldRows, load_world, store_world, with_past

__all__ = ["WorldRows", "load_world", "store_world", "with_past"]
