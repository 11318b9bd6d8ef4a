"""The `mastermind` command: the terminal game, and measuring players. None of it is public."""

__all__: list[str] = []
