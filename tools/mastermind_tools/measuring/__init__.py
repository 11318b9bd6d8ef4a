"""Measuring players, on the machine of whoever asks: programs, transcripts and contests."""
