"""Hints, reviews and whole-board evaluations. The same question always gets the same answer."""

from mastermind_core.errors import BadStrategy
from mastermind_core.solver.computer import plan_game as plan_game  # For the server only.
from mastermind_core.solver.evaluation import Evaluation, evaluate
from mastermind_core.solver.hints import Hint, candidates, suggest
from mastermind_core.solver.reviews import Move, Review, review
from mastermind_core.strategies import Strategy
from mastermind_core.verdicts import Verdict

__all__ = [
    "BadStrategy",
    "Evaluation",
    "Hint",
    "Move",
    "Review",
    "Strategy",
    "Verdict",
    "candidates",
    "evaluate",
    "review",
    "suggest",
]
