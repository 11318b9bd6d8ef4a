"""Duels: invite, join, watch, rematch."""
