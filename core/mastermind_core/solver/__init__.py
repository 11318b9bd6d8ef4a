"""Hints, reviews and whole-board evaluations. The same question always gets the same answer."""

from mastermind_core.solver.evaluation import Evaluation, evaluate
from mastermind_core.solver.hints import Hint, suggest
from mastermind_core.solver.reviews import Move, Review, review
from mastermind_core.strategies import Strategy
from mastermind_core.verdicts import Verdict

__all__ = [
    "Evaluation",
    "Hint",
    "Move",
    "Review",
    "Strategy",
    "Verdict",
    "evaluate",
    "review",
    "suggest",
]
