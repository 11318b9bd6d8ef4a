"""One process of `mastermind serve`: sockets, signals, workers, logging and tuning."""
