"""Small scenes with scripted dice, played through the real publishing path. See docs/rehearsals.md."""
