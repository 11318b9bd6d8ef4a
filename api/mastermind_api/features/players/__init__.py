"""Players: registering, statistics, and what the admin can do about them."""
