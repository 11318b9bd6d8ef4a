"""A model answer to the exercise. To play it: `python solution.py`, perhaps with `--reveal`.

The five functions of the exercise come first. The rest only makes typing more comfortable.
"""

import argparse
import io
import re
import secrets
import sys

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def gen_colors(code_size: int) -> str:
    """The first letters of the alphabet. Here, `code_size` is the number of colours."""
    if code_size < 0:
        raise ValueError("The number of colors cannot be negative.")
    return ALPHABET[:code_size]  # A slice stops at the end, so this gives 26 at most.


def gen_code(code_size: int, colors: str) -> str:
    """A random code. Each peg is drawn from all the colours, so colours may repeat."""
    if code_size < 0 or not colors:
        raise ValueError("A code needs at least one color, and its size cannot be negative.")
    code = ""
    for _ in range(code_size):
        code += secrets.choice(colors)  # Like random.choice, but nobody can predict it.
    return code


def check_guess(guess: str, code_size: int, colors: str) -> bool:
    """Whether the guess has the right length, and only these colours."""
    return len(guess) == code_size and all(peg in colors for peg in guess)


def score_guess(code: str, guess: str) -> tuple[int, int]:
    """How many pegs are exact, and how many have a right colour in a wrong place."""
    if len(code) != len(guess):
        raise ValueError(f"The code has {len(code)} pegs and the guess has {len(guess)}.")

    # First find every exact peg, and put the others aside.
    exact = 0
    code_left = []
    guess_left = []
    for place in range(len(code)):
        if guess[place] == code[place]:
            exact += 1
        else:
            code_left.append(code[place])
            guess_left.append(guess[place])

    # Then match those others. A peg of the code can be matched only once.
    misplaced = 0
    for peg in guess_left:
        if peg in code_left:
            misplaced += 1
            code_left.remove(peg)
    return exact, misplaced


def play_cli(code_size: int, nb_colors: int, *, reveal: bool = False) -> None:
    """Play one game in the terminal, with no limit on attempts."""
    if not 1 <= code_size <= 32 or nb_colors < 1:
        raise ValueError("code_size must be from 1 to 32, and nb_colors 1 or more.")
    colors = gen_colors(nb_colors)
    code = gen_code(code_size, colors)
    print(f"Possible colors are {colors}")
    print(f"Code is size {code_size}.")
    if reveal:
        print(f"CODE = {code}")

    attempts = 0
    while True:
        try:
            guess = tidy(input(f"{attempts} --> "))
        except (EOFError, KeyboardInterrupt):  # The player pressed Ctrl-D or Ctrl-C.
            print()
            return
        if not check_guess(guess, code_size, colors):
            print("Wrong size or color !")
            continue  # Ask again. A refused guess is not an attempt.
        attempts += 1
        if guess == code:
            print(f"Congrats, you won after {attempts} attempts !")
            return
        print(score_guess(code, guess))


def tidy(typed: str) -> str:
    """Turns "a, b, c, d" into "ABCD". The exercise does not ask for this."""
    # East Asian keyboards type wide letters. Each has its usual twin at a fixed distance.
    wide_to_usual = {usual + 0xFEE0: usual for usual in range(ord("!"), ord("~") + 1)}
    typed = typed.translate(wide_to_usual)
    # Drop spaces, commas and dashes, and the invisible marks that come with pasted text.
    pegs = re.sub(r"[\s,\-\u2010-\u2015\u200b\u3001\ufe00-\ufe0f\ufeff]", "", typed)
    return pegs.upper() if pegs.isascii() else pegs  # In upper case, "ß" would pass for "SS".


# This runs for `python solution.py`, but not when another program imports the file.
if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play Mastermind with 4 pegs and 6 colors.")
    parser.add_argument("--reveal", action="store_true", help="print the code first")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # Stray bytes are a wrong guess, not a crash.
    play_cli(4, 6, reveal=parser.parse_args().reveal)
