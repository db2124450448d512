"""A scene as one reader gets it: its pages, and each post filled in."""
