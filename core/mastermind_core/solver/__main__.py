"""Writes an opening book again."""

import argparse

from mastermind_core.solver import openings
from mastermind_core.solver.bookmaking import CLASSIC, RECIPES, search_book

parser = argparse.ArgumentParser(prog="python -m mastermind_core.solver", description=__doc__)
parser.add_argument("board", nargs="?", choices=[CLASSIC, *RECIPES], default=CLASSIC)
name = parser.parse_args().board

print(f"Searching {name}; this can take minutes.", flush=True)
moves = list(search_book(name))
path = openings.FOLDER / f"{name}.json"
path.write_text(openings.text_of(moves))
free, hard = (move.total for move in moves if not move.turns)
print(f"Wrote {path}: {free} guesses in total, and {hard} in hard mode.")
