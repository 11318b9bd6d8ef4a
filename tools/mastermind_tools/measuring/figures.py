"""What a player's games say about them, in figures and in words."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from mastermind_core import Rules
from mastermind_core.fair_ranking import Win
from mastermind_core.intervals import Interval, interval_of_mean, interval_of_rate, mean_of
from mastermind_core.text import counted

if TYPE_CHECKING:
    from mastermind_core.solver import HistoryReview

BEST_PLAY = "The best play, on the same codes"
ABOUT_RANGES = "Each range holds the true figure about 95 times in 100, or more often."
_TROUBLES = {
    "refused": "Guesses refused",
    "timed_out": "Games timed out",
    "exited": "Games ended by an exit",
    "unscored": "Games left unscored",
}


class Result(NamedTuple):
    """One game."""

    rules: Rules
    task: tuple[object, ...] | None  # Equal for games with the same code and clues, if it is known.
    win: Win | None
    refusals: int = 0
    fault: str | None = None


def averaged(values: Iterable[tuple[Hashable, float | None]]) -> dict[Hashable, float]:
    """One value for each code. A player who gets a code again is apt to play it the same way."""
    by_code = defaultdict(list)
    for code, value in values:
        if value is not None:
            by_code[code or object()].append(value)  # An unknown code is like no other.
    return {code: fmean(same) for code, same in by_code.items()}


def wins_by_code(results: Iterable[Result]) -> dict[Hashable, float]:
    return averaged((result.task, result.win is not None) for result in results)


def marks_by_code(results: Iterable[Result]) -> dict[Hashable, float]:
    return averaged((one.task, one.win.expected_attempts) for one in results if one.win)


@dataclass(frozen=True)
class Figures:
    games: int
    won: int
    win_rate_interval: Interval
    average: float | None
    expected_attempts: float | None
    expected_attempts_interval: Interval | None

    @classmethod
    def of(cls, results: Sequence[Result]) -> "Figures":
        wins = [result.win for result in results if result.win]
        rates, expected = wins_by_code(results).values(), [*marks_by_code(results).values()]
        return cls(
            games=len(results),
            won=len(wins),
            win_rate_interval=interval_of_rate(sum(rates), len(rates)),
            average=mean_of([win.attempts for win in wins]),
            expected_attempts=mean_of(expected),
            expected_attempts_interval=interval_of_mean(expected),
        )


class Column(NamedTuple):
    """One player's games."""

    title: str
    results: Sequence[Result]
    unscored: int = 0

    def troubles(self) -> dict[str, int]:
        faults = Counter(result.fault for result in self.results)
        refused = sum(result.refusals for result in self.results)
        return {"refused": refused, "timed_out": faults["timed_out"], "exited": faults["exited"]}

    def is_every_secret(self) -> bool:
        """Then it is no sample, and has no range."""
        rules, tasks = {r.rules for r in self.results}, {r.task for r in self.results}
        is_whole = len(self.results) == len(tasks - {None}) == self.results[0].rules.code_count
        return len(rules) == 1 and is_whole

    def in_words(self) -> dict[str, str]:
        figures, is_sample = Figures.of(self.results), not self.is_every_secret()
        low, high = figures.win_rate_interval
        rate = f" ({low:.1%} to {high:.1%})" if is_sample else ""
        interval = figures.expected_attempts_interval if is_sample else None
        troubles = self.troubles() | {"unscored": self.unscored}
        return {
            "Won": f"{figures.won} of {figures.games}{rate}",
            "Attempts per win": with_interval(figures.average, None),
            "With luck taken out": with_interval(figures.expected_attempts, interval),
            **{_TROUBLES[kind]: str(count) for kind, count in troubles.items() if count},
        }


def table_of(columns: Sequence[Column]) -> list[Sequence[str]]:
    cells = [column.in_words() for column in columns]
    labels = dict.fromkeys(label for column in cells for label in column)
    rows = [(label, *(column.get(label, "") for column in cells)) for label in labels]
    return [("", *(column.title for column in columns)), *rows]


def notes_on(columns: Sequence[Column]) -> Iterator[str]:
    marked = [(column, Figures.of(column.results)) for column in columns]
    if not all(column.is_every_secret() for column in columns):
        yield ABOUT_RANGES
    if any(
        figures.expected_attempts and figures.won < figures.games
        for column, figures in marked
        if column.results[0].rules.max_attempts
    ):
        yield (
            "Under a limit, only the lucky games are won, so attempts per win flatters the play. "
            "With luck taken out, the figure is what the same play would need with no limit."
        )


def with_interval(mean: float | None, interval: Sequence[float] | None) -> str:
    if mean is None:
        return "-"
    ends = f" ({interval[0]:.3f} to {interval[1]:.3f})" if interval else ""
    return f"{mean:.3f}{ends}"


def summary_of(review: "HistoryReview") -> Iterator[str]:
    if review.skill is not None:
        yield f"Skill {int(review.skill)}, luck {review.luck:.0f}."
    if review.expected_attempts is not None:
        took = counted(len(review.moves), "attempt")
        yield f"Won in {took}, or {review.expected_attempts:.2f} with the luck taken out."
    if review.solver_attempts is not None:
        yield f"The solver needs {review.solver_attempts} for this code."
