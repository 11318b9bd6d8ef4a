"""Mastermind in the terminal, in one file: `python solution.py [--reveal]`."""

import argparse
import io
import re
import secrets
import sys
from string import ascii_uppercase

__all__ = ["check_guess", "gen_code", "gen_colors", "play_cli", "score_guess"]

SEPARATORS = re.compile(r"[\s,\-\u2010-\u2015\u200b\u3001\ufe00-\ufe0f\ufeff]")
FULL_WIDTH_TO_ASCII = {point + 0xFEE0: point for point in range(ord("!"), ord("~") + 1)}


def gen_colors(code_size: int) -> str:
    """The first letters of the alphabet, 26 at most. `code_size` is the number of colours."""
    if code_size < 0:
        raise ValueError("The number of colors cannot be negative.")
    return ascii_uppercase[:code_size]


def gen_code(code_size: int, colors: str) -> str:
    """A random code, in which colours may repeat."""
    if code_size < 0 or not colors:
        raise ValueError("A code needs at least one color, and its size cannot be negative.")
    return "".join(secrets.choice(colors) for _ in range(code_size))


def check_guess(guess: str, code_size: int, colors: str) -> bool:
    """Whether the guess, exactly as given, has the right length and only these colours."""
    return len(guess) == code_size and set(guess).issubset(colors)


def score_guess(code: str, guess: str) -> tuple[int, int]:
    """`(exact, misplaced)`. A peg of the code or of the guess counts at most once."""
    if len(code) != len(guess):
        raise ValueError(f"The code has {len(code)} pegs and the guess has {len(guess)}.")
    exact = sum(hidden == played for hidden, played in zip(code, guess, strict=True))
    shared = sum(min(code.count(color), guess.count(color)) for color in set(guess))
    return exact, shared - exact


def play_cli(code_size: int, nb_colors: int, *, reveal: bool = False) -> None:
    """Play one game on standard input and output, with no limit on attempts."""
    if not 1 <= code_size <= 32 or nb_colors < 1:
        raise ValueError("code_size must be from 1 to 32, and nb_colors 1 or more.")
    colors = gen_colors(nb_colors)
    code = gen_code(code_size, colors)
    print(f"Possible colors are {colors}")
    print(f"Code is size {code_size}.")
    if reveal:
        print(f"CODE = {code}")
    attempts = 0
    while (guess := ask_guess(f"{attempts} --> ")) is not None:
        if not check_guess(guess, code_size, colors):
            print("Wrong size or color !")
            continue
        attempts += 1
        if guess == code:
            print(f"Congrats, you won after {attempts} attempts !")
            return
        print(score_guess(code, guess))


def ask_guess(prompt: str) -> str | None:
    """A line without case or separators, or None after end of input or Ctrl-C."""
    try:
        pegs = SEPARATORS.sub("", input(prompt).translate(FULL_WIDTH_TO_ASCII))
    except (EOFError, KeyboardInterrupt):
        print()
        return None
    return pegs.upper() if pegs.isascii() else pegs  # In upper case, "ß" would pass for "SS".


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play Mastermind with 4 pegs and 6 colors.")
    parser.add_argument("--reveal", action="store_true", help="print the code first")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # Stray bytes are a wrong guess, not a crash.
    play_cli(4, 6, reveal=parser.parse_args().reveal)
