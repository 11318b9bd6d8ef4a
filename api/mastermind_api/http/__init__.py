"""What every route shares: reading requests, writing problems, limits and observation."""
