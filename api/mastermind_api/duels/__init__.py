"""Two players, each with a code for the other: invite, join, watch, rematch."""
