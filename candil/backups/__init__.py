"""A whole site in one zip file: its database, its uploads and its secret key."""
