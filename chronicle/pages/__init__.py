"""What the GM keeps beside the story: lore, table rules and handouts."""
