"""Fights as the site shows them. Their rules are in `rules.common`, and `posts.worlds` loads and stores them."""
