"""Rounds for many players, the daily code among them, and what a host can do."""
