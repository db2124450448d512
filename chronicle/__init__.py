"""Years of play, to be read, searched and taken away."""
