"""Measuring players, on the machine of whoever asks: strategies, programs and files of games."""

MAX_GAMES = 100_000
