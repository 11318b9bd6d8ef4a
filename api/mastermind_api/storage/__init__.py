"""Everything that speaks SQL. It holds no rules of the game."""
