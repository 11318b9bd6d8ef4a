"""Hints, solving games played elsewhere, reviews and puzzles."""
