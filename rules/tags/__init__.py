"""The tag language: how verbs are declared, and how a tag is read and written."""
