"""Hints, solving games played elsewhere, and reviews."""
