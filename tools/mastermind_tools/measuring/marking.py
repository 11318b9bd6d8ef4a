"""From a game that was played to its result."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from mastermind_api.wire.solving import ReviewRequest
from mastermind_core import Rules, Turn
from mastermind_core.errors import allows
from mastermind_core.fair_ranking import Win
from mastermind_core.solver import HistoryReview, review_history
from mastermind_core.strategies import require_solvable
from mastermind_tools.measuring.figures import Result
from mastermind_tools.measuring.outcomes import Outcome
from mastermind_tools.measuring.samples import played_by_hints
from mastermind_tools.measuring.transcripts import Metadata, replayed


class Reviewed(NamedTuple):
    result: Result
    review: HistoryReview | None  # None on a board that is too large for the solver.
    outcome: Outcome | None  # Only from a transcript of ours.
    seed: str | None = None  # The same.


def result_of(outcome: Outcome) -> Result:
    rules, start = outcome.game.rules, outcome.start
    task = _task(rules, start.code, start.turns)
    return Result(rules, task, outcome.win(), len(outcome.refusals), outcome.fault)


def best_result_of(outcome: Outcome) -> Result:
    """What the default hints get on the same code."""
    return result_of(Outcome(outcome.number, played_by_hints(outcome.start), outcome.clues))


def reviewed(request: ReviewRequest) -> Reviewed:
    """Raises `MastermindError`."""
    rules, metadata = request.rules(request.code), Metadata.of(request)
    outcome = replayed(request, metadata) if metadata and request.code else None
    seed = metadata.seed if metadata else None
    if outcome and not allows(require_solvable, rules):
        return Reviewed(result_of(outcome), None, outcome, seed)
    review = review_history(rules, request.turns(), request.code)
    if outcome:
        return Reviewed(result_of(outcome), _without_clues(review, outcome.clues), outcome, seed)
    fair = review.expected_attempts
    win = None if fair is None else Win(len(review.moves), fair)
    code = rules.secret(request.code) if request.code else win and review.moves[-1].guess
    return Reviewed(Result(rules, _task(rules, code, ()) if code else None, win), review, None)


def _task(rules: Rules, code: str, clues: Sequence[Turn]) -> tuple[object, ...]:
    """In letters, so that a game pairs with the same one in other colours."""
    spelt = (rules.to_letters(one) for one in (code, *(clue.guess for clue in clues)))
    return rules.nb_colors, rules.allow_repeats, *spelt


def _without_clues(review: HistoryReview, clues: int) -> HistoryReview:
    if not clues:
        return review
    moves = review.moves[clues:]
    skill = round(fmean(move.skill for move in moves), 2) if moves else None
    luck = round(fmean(move.luck for move in moves), 2) if moves else None
    return HistoryReview(skill, luck, solver_attempts=None, moves=moves)
