"""Who ranks where in a challenge: its leaderboard, and its standings, live or exported."""
