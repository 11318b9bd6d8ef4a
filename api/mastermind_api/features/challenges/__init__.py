"""One code for many players, the daily code among them, and leaderboards."""
