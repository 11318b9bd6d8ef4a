"""Making, playing, listing and deleting games."""
