"""Two players, compared in pairs of games that had the same code."""

from collections import defaultdict, deque
from collections.abc import Iterator
from statistics import fmean

from mastermind_core.intervals import Interval, interval_of_differences, interval_of_paired_rates
from mastermind_core.text import counted
from mastermind_tools.measuring.figures import Column, Result, has_width


def compare(first: Column, second: Column) -> Iterator[str]:
    if not (pairs := list(_pairs(first, second))):
        yield "They played no code in common, so they cannot be compared in pairs."
        return
    codes = counted(len(pairs), "code")
    yield f"{first.title} less {second.title}, on the {codes} that both played:"
    only_first = sum(bool(one.win and not other.win) for one, other in pairs)
    only_second = sum(bool(other.win and not one.win) for one, other in pairs)
    low, high = interval = interval_of_paired_rates(only_first, only_second, len(pairs))
    verdict = _verdict(interval, first.title, second.title, "wins more often")
    lead = (only_first - only_second) / len(pairs)
    yield f"Rate of wins: {lead:+.1%} ({low:+.1%} to {high:+.1%}). {verdict}"

    both_won = [(one.win, other.win) for one, other in pairs if one.win and other.win]
    figures = [(one.expected_attempts, other.expected_attempts) for one, other in both_won]
    if extra := [one - other for one, other in figures if one is not None and other is not None]:
        spread = interval_of_differences(extra)
        ends = f" ({spread[0]:+.3f} to {spread[1]:+.3f})" if spread and has_width(spread) else ""
        verdict = _verdict(spread, second.title, first.title, "needs fewer attempts")
        label = f"With luck taken out, on the {len(extra)} that both won"
        yield f"{label}: {fmean(extra):+.3f}{ends}. {verdict}"


def _pairs(first: Column, second: Column) -> Iterator[tuple[Result, Result]]:
    """A code that both played twice makes two pairs."""
    unpaired: dict[object, deque[Result]] = defaultdict(deque)
    for result in second.results:
        unpaired[result.task].append(result)
    for result in first.results:
        if result.task and unpaired[result.task]:
            yield result, unpaired[result.task].popleft()


def _verdict(interval: Interval | None, if_above: str, if_below: str, does_better: str) -> str:
    if interval is None or interval[0] <= 0 <= interval[1]:
        return "The difference is not clear."
    return f"The difference is clear: {if_above if interval[0] > 0 else if_below} {does_better}."
