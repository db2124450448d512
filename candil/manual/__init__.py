"""The manual inside the site. Its one source is the Markdown under docs/, with the Spanish in docs/es/."""
