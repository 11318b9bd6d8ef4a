"""The review of a game: one that has ended here, or one that was played anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from statistics import fmean

from mastermind_core.codes import Code, score_guess
from mastermind_core.errors import ContradictoryHistory, GameOver
from mastermind_core.game import Game, Turn, require_fit
from mastermind_core.notation import TypedCode
from mastermind_core.rules import Rules
from mastermind_core.solver import marks
from mastermind_core.solver.bitsets import Counts
from mastermind_core.solver.choice import choose
from mastermind_core.solver.expectation import guesses_saved, is_won
from mastermind_core.solver.hints import History, naming_attempt
from mastermind_core.solver.plans import NO_LIMIT
from mastermind_core.solver.position import Position
from mastermind_core.strategies import Strategy
from mastermind_core.verdicts import Verdict, verdict_for


@dataclass(frozen=True)
class Move:
    attempt: int
    guess: Code
    remaining_before: int
    remaining_after: int
    could_win: bool
    best_guess: Code
    skill: float
    luck: float
    verdict: Verdict


@dataclass(frozen=True)
class HistoryReview:
    skill: float | None
    luck: float | None
    solver_attempts: int | None  # None while the code is unknown.
    moves: tuple[Move, ...]
    expected_attempts: float | None = None  # Only for a won game.


@dataclass(frozen=True)
class Review(HistoryReview):
    solver_attempts: int


def review(game: Game) -> Review:
    """Marks for every move. Raises `GameInProgress` or `BoardTooLarge`."""
    game.require_over()
    return Review(**vars(_review(game.rules, game.turns, game.code)))


def review_history(rules: Rules, history: History, code: TypedCode | None = None) -> HistoryReview:
    """As `review`, from a history of `(guess, exact, misplaced)`, whether or not it has ended.

    Raises `BoardTooLarge`, `InvalidGuess`, `ContradictoryHistory`, `InvalidRules` for a code that
    does not fit the board, or `GameOver` for an entry after the game's end.
    """
    secret, turns = None if code is None else rules.secret(code), list[Turn]()
    for attempt, (typed, exact, misplaced) in enumerate(history, start=1):
        if is_won(rules, turns):
            raise GameOver(f"Attempt {attempt} of the history comes after the win.")
        if attempt > rules.attempt_limit:
            raise GameOver(f"The history goes past max_attempts, which is {rules.attempt_limit}.")
        with naming_attempt(attempt):
            guess = rules.read(typed)
            require_fit(guess, turns if rules.hard_mode else ())
        if secret and score_guess(secret, guess) != (exact, misplaced):
            raise ContradictoryHistory(attempt, by_code=True)
        turns.append(Turn(guess, exact, misplaced))
    return _review(rules, turns, secret)


def _review(rules: Rules, turns: Sequence[Turn], code: Code | None) -> HistoryReview:
    position, moves, saved, won = Position.start(rules), [], 0.0, is_won(rules, turns)
    for attempt, played in enumerate(turns, start=1):
        turn = played._replace(guess=rules.to_letters(played.guess))
        if not (following := position.after(turn)).remaining:
            raise ContradictoryHistory(attempt)
        split = position.split(position.board.index(turn.guess))
        moves.append(_move(rules, attempt, position, turn, split))
        saved += guesses_saved(position, turn, split) if won else 0
        position = following
    letters = rules.to_letters(code) if code else None
    if position.remaining == 1:
        letters = position.board.spell(position.candidates)
    return HistoryReview(
        skill=round(fmean(move.skill for move in moves), 2) if moves else None,
        luck=round(fmean(move.luck for move in moves), 2) if moves else None,
        solver_attempts=_solver_attempts(rules, letters) if letters else None,
        moves=tuple(moves),
        expected_attempts=round(len(turns) + saved, 3) if won else None,
    )


def _move(rules: Rules, attempt: int, position: Position, turn: Turn, split: Counts) -> Move:
    board, left = position.board, rules.attempt_limit - attempt + 1
    guess, hint = board.index(turn.guess), choose(position, Strategy.OPTIMAL, left)
    skill = marks.skill(position, guess, split, left)
    return Move(
        attempt=attempt,
        guess=rules.from_letters(turn.guess),
        remaining_before=position.remaining,
        remaining_after=int(split[board.scores.index(turn[1:])]),
        could_win=position.could_win(guess),
        best_guess=rules.from_letters(board.spell(hint.guess)),
        skill=skill,
        luck=marks.luck(position, split, turn[1:]),
        verdict=verdict_for(skill),
    )


def _solver_attempts(rules: Rules, code: Code) -> int:
    """What following every default hint takes, played on past the limit if need be."""
    position = Position.start(rules)
    for attempt in count(1):
        left = rules.attempt_limit - attempt + 1
        hint = choose(position, Strategy.OPTIMAL, left if left > 0 else NO_LIMIT)
        guess = position.board.spell(hint.guess)
        if guess == code:
            break
        position = position.after(Turn(guess, *score_guess(code, guess)))
    return attempt
