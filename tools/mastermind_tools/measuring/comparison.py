"""Two players, compared on the codes that both played."""

from collections.abc import Hashable, Iterator, Mapping
from statistics import fmean

from mastermind_core.intervals import Interval, interval_of_differences, interval_of_paired_rates
from mastermind_core.text import counted
from mastermind_tools.measuring.figures import Column, marks_by_code, wins_by_code


def compare(first: Column, second: Column) -> Iterator[str]:
    if not (leads := _differences(wins_by_code(first.results), wins_by_code(second.results))):
        yield "They played no code in common, so they cannot be compared in pairs."
        return
    codes = counted(len(leads), "code")
    yield f"{first.title} less {second.title}, on the {codes} that both played:"
    is_whole = not (first.unscored or second.unscored)

    low, high = interval = interval_of_paired_rates(leads)
    verdict = _verdict(interval if is_whole else None, first, second, "wins more often")
    yield f"Rate of wins: {fmean(leads):+.1%} ({low:+.1%} to {high:+.1%}). {verdict}"

    if extra := _differences(marks_by_code(first.results), marks_by_code(second.results)):
        spread = interval_of_differences(extra)
        ends = f" ({spread[0]:+.3f} to {spread[1]:+.3f})" if spread else ""
        verdict = _verdict(spread if is_whole else None, second, first, "needs fewer attempts")
        label = f"With luck taken out, on the {len(extra)} that both won"
        yield f"{label}: {fmean(extra):+.3f}{ends}. {verdict}"
    if not is_whole:
        yield "While games are left unscored, no difference counts: they may be the hardest."


def _differences(first: Mapping[Hashable, float], second: Mapping[Hashable, float]) -> list[float]:
    return [value - second[code] for code, value in first.items() if code in second]


def _verdict(
    interval: Interval | None, if_above: Column, if_below: Column, does_better: str
) -> str:
    if interval is None or interval[0] <= 0 <= interval[1]:
        return "The difference is not clear."
    better = if_above if interval[0] > 0 else if_below
    return f"The difference is clear: {better.title} {does_better}."
