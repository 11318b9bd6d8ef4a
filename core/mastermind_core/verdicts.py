"""A move's skill in a word. It lives outside the solver so that it needs no NumPy."""

from enum import StrEnum


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


_LEAST_SKILL = {
    Verdict.BEST: 100,
    Verdict.GOOD: 85,
    Verdict.INACCURACY: 65,
    Verdict.MISTAKE: 30,
    Verdict.BLUNDER: 0,
}


def verdict_for(skill: float) -> Verdict:
    return next(verdict for verdict, least in _LEAST_SKILL.items() if skill >= least)
