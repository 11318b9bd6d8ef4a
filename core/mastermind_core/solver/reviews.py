"""The review of an ended game."""

from dataclasses import dataclass
from itertools import count
from statistics import fmean

from mastermind_core.codes import Code, score_guess
from mastermind_core.game import Game, Turn
from mastermind_core.solver import marks
from mastermind_core.solver.choice import choose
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
class Review:
    skill: float | None
    luck: float | None
    solver_attempts: int
    moves: tuple[Move, ...]


def review(game: Game) -> Review:
    """Marks for every move. Raises `GameInProgress` or `BoardTooLarge`."""
    game.require_over()
    position = Position.start(game.rules)
    board, moves = position.board, []
    for attempt, played in enumerate(game.turns, start=1):
        turn = played._replace(guess=game.rules.to_letters(played.guess))
        left = game.rules.attempt_limit - attempt + 1
        hint = choose(position, Strategy.OPTIMAL, left)
        guess, score = board.index(turn.guess), (turn.exact, turn.misplaced)
        following, split = position.after(turn), position.split(guess)
        skill = marks.skill(position, guess, split, left)
        move = Move(
            attempt=attempt,
            guess=played.guess,
            remaining_before=position.remaining,
            remaining_after=following.remaining,
            could_win=position.could_win(guess),
            best_guess=game.rules.from_letters(board.spell(hint.guess)),
            skill=skill,
            luck=marks.luck(position, split, score),
            verdict=verdict_for(skill),
        )
        moves.append(move)
        position = following
    return Review(
        skill=round(fmean(move.skill for move in moves), 2) if moves else None,
        luck=round(fmean(move.luck for move in moves), 2) if moves else None,
        solver_attempts=_solver_attempts(game),
        moves=tuple(moves),
    )


def _solver_attempts(game: Game) -> int:
    """What following every default hint takes, played on past the limit if need be."""
    position, code = Position.start(game.rules), game.rules.to_letters(game.code)
    for attempt in count(1):
        left = game.rules.attempt_limit - attempt + 1
        hint = choose(position, Strategy.OPTIMAL, left if left > 0 else NO_LIMIT)
        guess = position.board.spell(hint.guess)
        if guess == code:
            break
        position = position.after(Turn(guess, *score_guess(code, guess)))
    return attempt
