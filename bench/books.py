"""The opening books' totals, and the same again from games scored without NumPy."""

import dataclasses
from collections import defaultdict
from itertools import permutations, product
from pathlib import Path

from bench.load import verdict
from mastermind_core import Rules, Turn, score_guess
from mastermind_core.solver import evaluate, openings, suggest
from mastermind_core.solver.bookmaking import RECIPES

_TARGETS = {"4x7": 11_228, "4x10-no-repeats": 26_274, "5x8": 179_200}


def run(_: Path) -> None:
    for (name, recipe), hard_mode in product(RECIPES.items(), (False, True)):
        rules = dataclasses.replace(recipe.rules, hard_mode=hard_mode)
        result, played = evaluate(rules, "optimal"), _played(rules, (), _secrets(rules))
        mode = ", hard mode" if hard_mode else ""
        print(f"{name}{mode}: {result.total} guesses, {result.worst} at worst; {played} in games")
        if not hard_mode:
            verdict(f"{name} total", max(result.total, played), most=_TARGETS[name])
    size = sum(book.stat().st_size for book in openings.FOLDER.iterdir())
    verdict("all the books, MB", size / 1e6, most=1)


def _secrets(rules: Rules) -> list[str]:
    size, colors = rules.code_size, rules.colors
    pegs = product(colors, repeat=size) if rules.allow_repeats else permutations(colors, size)
    return list(map("".join, pegs))


def _played(rules: Rules, history: tuple[Turn, ...], secrets: list[str]) -> int:
    guess, parts = suggest(rules, history).guess, defaultdict(list)
    for secret in secrets:
        if secret != guess:
            parts[Turn(guess, *score_guess(secret, guess))].append(secret)
    return len(secrets) + sum(_played(rules, (*history, turn), parts[turn]) for turn in parts)
