"""How a strategy does over every secret of a board."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from mastermind_core.codes import Code, score_guess
from mastermind_core.errors import BadStrategy, InvalidGuess
from mastermind_core.game import Game, Turn
from mastermind_core.notation import TypedCode
from mastermind_core.rules import MAX_ATTEMPTS, Rules
from mastermind_core.solver.choice import decide
from mastermind_core.solver.hints import spell_candidates
from mastermind_core.solver.position import Position
from mastermind_core.strategies import Strategy

OwnStrategy = Callable[[tuple[Turn, ...], tuple[Code, ...]], TypedCode]
"""From the history and the codes that still fit it, the next guess."""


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
    rules: Rules,
    strategy: Strategy | str | OwnStrategy,
    on_solved: Callable[[], object] = lambda: None,
) -> Evaluation:
    """Play every secret to its end, never sampling. `on_solved` is called once for each.

    Secrets with equal histories share one decision, so the games form a tree, and a function is
    asked once for each history. One that guesses illegally or never finishes raises `BadStrategy`.
    """
    solved: Counter[int] = Counter()
    used: set[Strategy] = set()
    wins = _own(rules, strategy) if callable(strategy) else _named(rules, Strategy(strategy), used)
    for guesses in wins:
        solved[guesses] += 1
        on_solved()
    return Evaluation(dict(sorted(solved.items())), frozenset(used))


def _named(rules: Rules, strategy: Strategy, used: set[Strategy]) -> Iterator[int]:
    """The guesses that each secret takes."""
    used.add(strategy)
    pending = [(Position.start(rules), 1)]
    while pending:
        position, attempt = pending.pop()
        if position.remaining <= 2:  # Any strategy just tries the one, then the other.
            yield from range(attempt, attempt + position.remaining)
        else:
            choice = decide(position, strategy, math.inf)
            used.add(choice.strategy)
            pending += [(part, attempt + 1) for part in position.parts(choice.guess)]
            if position.could_win(choice.guess):
                yield attempt


def _own(rules: Rules, strategy: OwnStrategy) -> Iterator[int]:
    pending: list[tuple[Position, tuple[Turn, ...]]] = [(Position.start(rules), ())]
    while pending:
        position, history = pending.pop()
        board, candidates = position.board, spell_candidates(rules, position)
        if len(history) == MAX_ATTEMPTS:
            raise BadStrategy(
                f"The strategy never finishes: after {MAX_ATTEMPTS} guesses, the last of them "
                f"{history[-1].guess}, it had not found {candidates[0]}."
            )
        guess = _legal(Game(rules, candidates[0], history), strategy(history, candidates))
        index = board.index(rules.to_letters(guess))
        if position.could_win(index):
            yield len(history) + 1
        for part in position.parts(index):
            score = score_guess(rules.from_letters(board.spell(int(part.candidates[0]))), guess)
            pending.append((part, (*history, Turn(guess, *score))))


def _legal(game: Game, answer: object) -> Code:
    try:
        if not isinstance(answer, Sequence):
            raise InvalidGuess("It must return a code.")
        return (
            game.play(answer if isinstance(answer, str) else list(map(str, answer))).turns[-1].guess
        )
    except InvalidGuess as error:
        played = " ".join(f"{guess}={exact},{misplaced}" for guess, exact, misplaced in game.turns)
        raise BadStrategy(
            f"The strategy guessed {answer!r} after {played or 'no guess'}. {error}"
        ) from None
