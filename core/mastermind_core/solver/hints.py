"""The next guess, from the rules and the scores alone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from mastermind_core.codes import Code
from mastermind_core.errors import ContradictoryHistory, GameOver, InvalidGuess
from mastermind_core.game import Turn
from mastermind_core.notation import TypedCode
from mastermind_core.rules import Rules
from mastermind_core.solver.choice import choose
from mastermind_core.solver.position import Position
from mastermind_core.strategies import Strategy

History = Iterable[tuple[TypedCode, int, int]]

_LISTED_CANDIDATES = 20


@dataclass(frozen=True)
class Hint:
    guess: Code
    could_win: bool
    remaining: int
    candidates: tuple[Code, ...]  # The first twenty.
    strategy: Strategy  # The one used: `optimal` gives way to `entropy` where it costs too much.
    exhaustive: bool  # False for a guess from a sample, or one of `optimal` not proven best.


def suggest(
    rules: Rules,
    history: History = (),
    strategy: Strategy | str | None = None,
) -> Hint:
    """A legal guess after this history of `(guess, exact, misplaced)`.

    `optimal`, the default, plays to win within `max_attempts`. On the last attempt, every
    strategy gives a guess that could win. Raises `BoardTooLarge`, `InvalidGuess`,
    `ContradictoryHistory`, or `GameOver` if the history has used up `max_attempts`.
    """
    strategy = Strategy.OPTIMAL if strategy is None else Strategy(strategy)
    position, attempt, won = Position.start(rules), 0, False
    for attempt, turn in enumerate(_in_letters(rules, history), start=1):
        position = position.after(turn)
        if not position.remaining:
            raise ContradictoryHistory(attempt)
        won |= turn.exact == rules.code_size and attempt <= rules.attempt_limit
    if attempt >= rules.attempt_limit and not won:
        raise GameOver(f"The history has used up max_attempts, which is {rules.attempt_limit}.")
    choice = choose(position, strategy, max(1, rules.attempt_limit - attempt))
    has_untried_guesses = rules.guesses_may_repeat and not rules.allow_repeats
    return Hint(
        guess=rules.from_letters(position.board.spell(choice.guess)),
        could_win=position.could_win(choice.guess),
        remaining=position.remaining,
        candidates=spell_candidates(rules, position, _LISTED_CANDIDATES),
        strategy=choice.strategy,
        exhaustive=choice.exhaustive and not has_untried_guesses,
    )


def candidates(rules: Rules, history: History = ()) -> tuple[Code, ...]:
    """Every code that fits the history, in the order of the colours. There may be none."""
    position = Position.start(rules)
    for turn in _in_letters(rules, history):
        position = position.after(turn)
    return spell_candidates(rules, position)


def spell_candidates(rules: Rules, position: Position, most: int | None = None) -> tuple[Code, ...]:
    size = rules.code_size
    text = rules.from_letters(position.board.spell(position.candidates[:most]))
    return tuple(text[start : start + size] for start in range(0, len(text), size))


@contextmanager
def naming_attempt(attempt: int) -> Iterator[None]:
    """Adds to a refusal which entry of a history it is about."""
    try:
        yield
    except InvalidGuess as error:
        message = f"Attempt {attempt} of the history: {error}"
        raise type(error)(message, reason=error.reason, attempt=error.attempt) from None


def _in_letters(rules: Rules, history: History) -> Iterator[Turn]:
    for attempt, (typed, exact, misplaced) in enumerate(history, start=1):
        with naming_attempt(attempt):
            guess = rules.read(typed)
        yield Turn(rules.to_letters(guess), exact, misplaced)
