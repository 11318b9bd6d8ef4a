"""What a player's games say about them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mastermind_core.fair_ranking import Win
from mastermind_core.intervals import Interval, interval_of_mean, interval_of_rate, mean_of
from mastermind_core.text import counted

if TYPE_CHECKING:
    from mastermind_core.solver import HistoryReview


@dataclass(frozen=True)
class Figures:
    games: int
    won: int
    win_rate_interval: Interval
    average: float | None
    expected_attempts: float | None
    expected_attempts_interval: Interval | None

    @classmethod
    def of(cls, games: int, wins: Sequence[Win]) -> "Figures":
        expected = [win.expected_attempts for win in wins if win.expected_attempts is not None]
        return cls(
            games=games,
            won=len(wins),
            win_rate_interval=interval_of_rate(len(wins), games),
            average=mean_of([win.attempts for win in wins]),
            expected_attempts=mean_of(expected),
            expected_attempts_interval=interval_of_mean(expected),
        )

    def in_words(self) -> dict[str, str]:
        low, high = self.win_rate_interval
        return {
            "Won": f"{self.won} of {self.games} ({low:.1%} to {high:.1%})",
            "Attempts per win": with_interval(self.average, None),
            "With luck taken out": with_interval(
                self.expected_attempts, self.expected_attempts_interval
            ),
        }


def with_interval(mean: float | None, interval: Sequence[float] | None) -> str:
    if mean is None:
        return "-"
    return f"{mean:.3f}" + (f" ({interval[0]:.3f} to {interval[1]:.3f})" if interval else "")


def summary_of(review: "HistoryReview") -> Iterator[str]:
    if review.skill is not None:
        yield f"Skill {int(review.skill)}, luck {review.luck:.0f}."
    if review.expected_attempts is not None:
        took = counted(len(review.moves), "attempt")
        yield f"Won in {took}, or {review.expected_attempts:.2f} with the luck taken out."
    if review.solver_attempts is not None:
        yield f"The solver needs {review.solver_attempts} for this code."
