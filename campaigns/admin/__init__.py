"""The Django admin as a game master's tool: the site, and the base of every page in it."""
