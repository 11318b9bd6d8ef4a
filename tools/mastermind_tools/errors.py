from mastermind_core import MastermindError


class CommandError(MastermindError):
    """A command cannot start or go on. Its message says what to change."""
