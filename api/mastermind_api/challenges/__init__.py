"""Rounds for many players, the daily among them: what a host can do, and who ranks where."""
