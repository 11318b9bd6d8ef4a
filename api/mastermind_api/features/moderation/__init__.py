"""What the admin can do about players' names."""
