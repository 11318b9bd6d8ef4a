"""Writes an opening book again."""

import argparse

from mastermind_core.solver import classic_totals, openings
from mastermind_core.solver.bookmaking import RECIPES, SOLVED, classic_totals_text, search_book
from mastermind_core.solver.plans import NO_LIMIT

parser = argparse.ArgumentParser(prog="python -m mastermind_core.solver", description=__doc__)
parser.add_argument("board", nargs="?", choices=[*SOLVED, *RECIPES, "4x6-totals"], default="4x6")
name = parser.parse_args().board

print(f"Searching {name}; this can take minutes.", flush=True)
if name == "4x6-totals":
    classic_totals.FILE.write_text(classic_totals_text())
    raise SystemExit
moves = list(search_book(name))
path = openings.FOLDER / f"{name}.json"
path.write_text(openings.text_of(moves))
free, hard = (move.total for move in moves if not move.turns and move.left == NO_LIMIT)
print(f"Wrote {path}: {free} guesses in total, and {hard} in hard mode.")
