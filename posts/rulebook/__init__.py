"""The Rulebook tab. It is here, above `rulebook/`, because it needs the sheets, the roll builder and the cards."""
