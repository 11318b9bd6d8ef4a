"""Measuring players, on the machine of whoever asks: programs, transcripts and contests."""

MAX_GAMES = 100_000
