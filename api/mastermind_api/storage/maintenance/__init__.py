"""The work of the commands `migrate`, `backup`, `copy` and `prune`."""
