"""A player's tokens, one for each device."""
