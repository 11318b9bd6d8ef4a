"""Making, playing, watching, listing and deleting games."""
