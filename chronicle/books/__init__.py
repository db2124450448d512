"""The campaign as one member may read it, bound as a file to keep."""
