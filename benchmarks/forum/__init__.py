"""django-spirit, as its own project template sets it up. These modules run in its environment, not ours."""
