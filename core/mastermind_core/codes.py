"""Colours, codes and scores."""

import secrets
from string import ascii_uppercase

Code = str
Score = tuple[int, int]


def gen_colors(code_size: int) -> str:
    """The first letters of the alphabet, 26 at most. `code_size` is the number of colours."""
    if code_size < 0:
        raise ValueError("The number of colors cannot be negative.")
    return ascii_uppercase[:code_size]


def gen_code(code_size: int, colors: str) -> Code:
    """A uniformly random code, repeats allowed, from the system's secure generator."""
    if code_size < 0 or not colors:
        raise ValueError("A code needs at least one color, and its size cannot be negative.")
    return "".join(secrets.choice(colors) for _ in range(code_size))


def check_guess(guess: str, code_size: int, colors: str) -> bool:
    """Whether the guess, exactly as given, has the right length and only these colours."""
    return len(guess) == code_size and set(guess).issubset(colors)


def score_guess(code: Code, guess: Code) -> Score:
    """`(exact, misplaced)`. A peg of the code or of the guess counts at most once."""
    if len(code) != len(guess):
        raise ValueError(f"The code has {len(code)} pegs and the guess has {len(guess)}.")
    exact = shared = 0
    unmatched = list(code)
    for hidden, played in zip(code, guess, strict=True):
        exact += hidden == played
        if played in unmatched:
            unmatched.remove(played)
            shared += 1
    return exact, shared - exact
