"""Watching games, at one moment or as they change."""
