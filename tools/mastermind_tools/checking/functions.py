"""The checks of `gen_colors`, `gen_code` and `check_guess`. Each tries small calls first."""

import random
import time
from collections.abc import Iterable, Iterator
from itertools import product
from typing import TypeVar

from mastermind_core import check_guess, gen_colors
from mastermind_tools.checking.findings import Mistake
from mastermind_tools.checking.student import Call, Student

T = TypeVar("T")

_SECONDS = 3  # A function that is right but slow is tried on fewer calls, and not failed.
# A fair generator misses one of 26 colours in one of 8 places with a chance of 208 × (25/26)^2000,
# which is under 10^-31. It misses anything else that is asked of it more rarely still.
DRAWS = 2000
_CODE_BOARDS = [(2, "AB"), (1, "A"), (3, "ABC"), (3, "BD"), (4, "ABCDEF"), (8, gen_colors(26))]
_MOST_LISTED = 27  # On a board of so few codes, every one of them must come.


def for_a_while(cases: Iterable[T]) -> Iterator[T]:
    deadline = time.monotonic() + _SECONDS
    for case in cases:
        yield case
        if time.monotonic() > deadline:
            return


def wrong_type(got: object, wanted: str) -> str:
    if got is None:
        return f"It returns nothing, but must return {wanted}. Printing is not returning."
    return f"It returns a value of the type {type(got).__name__[:40]}, but must return {wanted}."


def check_gen_colors(student: Student) -> str:
    student.require("gen_colors", "n")
    for count in [*range(1, 28), 295]:
        got, expected = student.call(call := Call("gen_colors", (count,))), gen_colors(count)
        if not isinstance(got, str):
            why = wrong_type(got, "text")
        elif got != expected:
            why = (
                "There are only 26 letters."
                if count > 26
                else "It must give the first n capital letters."
            )
        else:
            continue
        raise Mistake(why, str(call), repr(expected), student.show(got))
    return "Right for 1 to 27 colors, and for 295."


def check_gen_code(student: Student) -> str:
    student.require("gen_code", "size", "colors")
    for size, colors in _CODE_BOARDS:
        _check_draws(student, Call("gen_code", (size, colors)), size, colors)
    return "Every color comes in every place, and colors repeat."


def _check_draws(student: Student, call: Call, size: int, colors: str) -> None:
    unseen_pegs, seen = set(product(range(size), colors)), set[str]()
    is_small = len(colors) ** size <= _MOST_LISTED
    unseen_codes = set(map("".join, product(colors, repeat=size))) if is_small else set()
    for draws in range(1, DRAWS + 1):
        seen.add(code := _draw(student, call, size, colors))
        unseen_pegs -= set(enumerate(code))
        unseen_codes.discard(code)
        if draws >= 100 and not unseen_pegs and not unseen_codes:
            return
    never = f"In {DRAWS:,} calls,"
    if len(seen) == 1:
        why = f"{never} it always gave the same code. A code must be random."
    elif unseen_pegs:
        place, color = min(unseen_pegs)
        why = f"{never} peg {place + 1} was never {color}. Every color must be able to come there."
    elif all(len(set(code)) == size for code in seen):
        why = f"{never} no color came twice in a code. Colors may repeat."
    else:
        why = f"{never} it never gave {min(unseen_codes)!r}. Each peg needs a choice of its own."
    raise Mistake(why, str(call))


def _draw(student: Student, call: Call, size: int, colors: str) -> str:
    code = student.call(call)
    if not isinstance(code, str):
        why = wrong_type(code, "text")
    elif len(code) != size:
        why = f"The code has {len(code)} pegs, but must have as many as its first argument says."
    elif not set(code) <= set(colors):
        why = "The code must use only the colors in its second argument."
    else:
        return code
    raise Mistake(why, str(call), None, student.show(code))


def check_check_guess(student: Student) -> str:
    student.require("check_guess", "guess", "size", "colors")
    tried = 0
    for guess, size, colors in for_a_while(_guesses()):
        got = student.call(call := Call("check_guess", (guess, size, colors)))
        expected, tried = check_guess(guess, size, colors), tried + 1
        if type(got).__name__ not in ("bool", "bool_"):  # NumPy has one of its own.
            why = wrong_type(got, "True or False")
        elif got != expected:
            why = _about_guess(guess, size, colors)
        else:
            continue
        raise Mistake(why, str(call), repr(expected), student.show(got))
    return f"Right for {tried:,} guesses."


def _guesses() -> Iterator[tuple[str, int, str]]:
    """None is in small letters, which a function may take or refuse."""
    for size, colors in product((1, 2, 3), ("A", "AB", "ABC", "BD")):
        for length in sorted(range(size + 2), key=lambda length: length != size):
            for pegs in product("ABCD", repeat=length):
                yield "".join(pegs), size, colors
    chance = random.Random(0)
    for size, count in [(4, 6), (5, 8), (8, 25), (12, 26)] * 25:
        colors = gen_colors(count)
        legal, place = "".join(chance.choices(colors, k=size)), chance.randrange(size)
        spoilt = legal[:place] + (gen_colors(26) + "1")[count] + legal[place + 1 :]
        for guess in (legal, legal[1:], legal + legal[0], spoilt):
            yield guess, size, colors


def _about_guess(guess: str, size: int, colors: str) -> str:
    if len(guess) != size:
        return f"The guess has the length {len(guess)}, and the size is {size}, so it is not valid."
    if strays := [peg for peg in guess if peg not in colors]:
        return f"{strays[0]} is not one of the colors. Every peg of a guess must be."
    repeats = " A color may come more than once." if len(set(guess)) < size else ""
    return f"The guess has the right size, and only these colors, so it is valid.{repeats}"
