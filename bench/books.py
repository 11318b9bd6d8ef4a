"""The opening books' totals, and the same again from games scored without NumPy."""

import dataclasses
from collections import defaultdict
from itertools import permutations, product
from pathlib import Path

from bench.load import verdict
from mastermind_core import Rules, Turn, score_guess
from mastermind_core.solver import evaluate, openings, suggest
from mastermind_core.solver.bookmaking import RECIPES, SOLVED

_TARGETS = {
    ("3x9", False): 3_596,
    ("4x7", False): 11_228,
    ("4x10-no-repeats", False): 26_274,
    ("5x8", False): 179_274,
    ("5x8", True): 179_999,
}


def run(_: Path) -> None:
    boards = SOLVED | {name: recipe.rules for name, recipe in RECIPES.items()}
    for name, hard_mode in product(boards, (False, True)):
        rules = dataclasses.replace(boards[name], hard_mode=hard_mode)
        result, played = evaluate(rules, "optimal"), _played(rules, (), _secrets(rules))
        mode = ", hard mode" if hard_mode else ""
        print(f"{name}{mode}: {result.total} guesses, {result.worst} at worst; {played} in games")
        if target := _TARGETS.get((name, hard_mode)):
            verdict(f"{name}{mode} total", max(result.total, played), most=target)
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
