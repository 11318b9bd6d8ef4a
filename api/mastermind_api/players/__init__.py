"""Players: registering, their tokens and statistics, and what the admin can do about them."""
