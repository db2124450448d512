"""Every change to a scene and what is written in it."""
