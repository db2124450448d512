"""Taking a campaign or one's own data away, and bringing a game in."""
