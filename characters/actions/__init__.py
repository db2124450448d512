"""Every change to a character that does not come from a tag."""
