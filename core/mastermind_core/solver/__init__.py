"""Hints, reviews and whole-board evaluations. The same question always gets the same answer."""

from mastermind_core.errors import BadStrategy
from mastermind_core.solver.computer import plan_game as plan_game  # For the server only.
from mastermind_core.solver.evaluation import Evaluation, evaluate
from mastermind_core.solver.expectation import mark_games as mark_games  # For the server only.
from mastermind_core.solver.hints import Hint, candidates, suggest
from mastermind_core.solver.puzzles import make_puzzle as make_puzzle  # For the server only.
from mastermind_core.solver.reviews import HistoryReview, Move, Review, review, review_history
from mastermind_core.strategies import Strategy
from mastermind_core.verdicts import Verdict

__all__ = [
    "BadStrategy",
    "Evaluation",
    "Hint",
    "HistoryReview",
    "Move",
    "Review",
    "Strategy",
    "Verdict",
    "candidates",
    "evaluate",
    "review",
    "review_history",
    "suggest",
]
