"""A whole campaign as a zip, and back. docs/archive-format.md describes the format."""
