"""Standing circles of players, each with a table of how they do in the daily."""
