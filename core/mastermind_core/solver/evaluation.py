"""How a strategy does over every secret of a board."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from mastermind_core.rules import Rules
from mastermind_core.solver.choice import decide
from mastermind_core.solver.position import Position
from mastermind_core.strategies import Strategy


@dataclass(frozen=True)
class Evaluation:
    distribution: dict[int, int]  # Guesses needed, to the number of secrets that need as many.
    strategies: frozenset[Strategy]  # Those used: `optimal` may give way to `entropy`.

    @property
    def total(self) -> int:
        return sum(guesses * secrets for guesses, secrets in self.distribution.items())

    @property
    def average(self) -> float:
        return self.total / sum(self.distribution.values())

    @property
    def worst(self) -> int:
        return max(self.distribution)


def evaluate(
    rules: Rules, strategy: Strategy | str, on_solved: Callable[[], object] = lambda: None
) -> Evaluation:
    """Play every secret to its end, never sampling. `on_solved` is called once for each."""
    strategy = Strategy(strategy)
    solved: Counter[int] = Counter()
    used = {strategy}
    # Secrets with equal histories share one decision, so the games form a tree.
    pending = [(Position.start(rules), 1)]
    while pending:
        position, attempt = pending.pop()
        if position.remaining <= 2:  # Every strategy plays one and then the other.
            wins = range(attempt, attempt + position.remaining)
        else:
            choice = decide(position, strategy, math.inf)
            used.add(choice.strategy)
            pending += [(part, attempt + 1) for part in position.parts(choice.guess)]
            wins = range(attempt, attempt + position.could_win(choice.guess))
        for guesses in wins:
            solved[guesses] += 1
            on_solved()
    return Evaluation(dict(sorted(solved.items())), frozenset(used))
