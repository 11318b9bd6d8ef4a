"""Mastermind in the terminal, with nothing installed: `python solution.py [--reveal]`."""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "core"))

from mastermind_core import Rules, check_guess, gen_code, gen_colors, play_cli, score_guess
from mastermind_core.terminal import play_alone, tolerate_stray_bytes

__all__ = ["check_guess", "gen_code", "gen_colors", "play_cli", "score_guess"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play Mastermind with 4 pegs and 6 colors.")
    parser.add_argument("--reveal", action="store_true", help="print the code first")
    tolerate_stray_bytes()
    play_alone(Rules(), reveal=parser.parse_args().reveal)
