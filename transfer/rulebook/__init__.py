"""The whole rulebook as a file."""
