"""A challenge's leaderboard: the players who have won every round."""
