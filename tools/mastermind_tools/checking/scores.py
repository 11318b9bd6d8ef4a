"""The check of `score_guess`, and what it tells a student whose score is wrong."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from numbers import Integral

from mastermind_core import gen_colors, score_guess
from mastermind_tools.checking.findings import Mistake
from mastermind_tools.checking.functions import for_a_while, wrong_type
from mastermind_tools.checking.student import Call, Student

Score = tuple[int, int]
Method = Callable[[str, str], Score]

_SMALL_BOARDS = [(1, 26), (2, 3), (3, 4), (4, 3)]  # Pegs and colours. Every pair is tried.
_LARGE_BOARDS = [(4, 6), (5, 3), (5, 8), (8, 26), (12, 4)]
_SAMPLE = 300


def check_score_guess(student: Student) -> str:
    student.require("score_guess", "code", "guess")

    def theirs(code: str, guess: str) -> Score:
        got = student.call(call := Call("score_guess", (code, guess)))
        if isinstance(got, tuple) and [isinstance(one, Integral) for one in got] == [True, True]:
            return got
        wanted = "a tuple of two whole numbers, (exact, misplaced)"
        why = f"It must return {wanted}." if isinstance(got, tuple) else wrong_type(got, wanted)
        raise Mistake(why, str(call), repr(score_guess(code, guess)), student.show(got))

    tried = 0
    for pair in for_a_while(_pairs()):
        tried += 1
        if theirs(*pair) != score_guess(*pair):
            pair = _shortest(theirs, *pair)
            why = "\n".join(filter(None, [*_peg_by_peg(*pair), _name_the_mistake(theirs)]))
            shown = repr(score_guess(*pair)), student.show(theirs(*pair))
            raise Mistake(why, str(Call("score_guess", pair)), *shown)
    return f"Right for {tried:,} pairs of codes."


def _every_pair(size: int, count: int) -> list[tuple[str, str]]:
    """Those with fewer colours first."""
    codes = list(map("".join, product(gen_colors(count), repeat=size)))
    return sorted(product(codes, codes), key=lambda pair: max(pair[0] + pair[1]))


def _pairs() -> Iterator[tuple[str, str]]:
    chance = random.Random(0)
    for board in _SMALL_BOARDS:
        yield from _every_pair(*board)
    for (size, count), _ in product(_LARGE_BOARDS, range(_SAMPLE)):
        code, guess = ("".join(chance.choices(gen_colors(count), k=size)) for _ in "12")
        yield code, guess


def _shortest(theirs: Method, code: str, guess: str) -> tuple[str, str]:
    """Leaves out every place that the mistake does not need."""
    for place in range(len(code)) if len(code) > 1 else ():
        shorter = code[:place] + code[place + 1 :], guess[:place] + guess[place + 1 :]
        if theirs(*shorter) != score_guess(*shorter):
            return _shortest(theirs, *shorter)
    return code, guess


def _peg_by_peg(code: str, guess: str) -> Iterator[str]:
    unused = Counter(_not_exact(code, guess)[0])
    for number, (hidden, peg) in enumerate(zip(code, guess, strict=True), start=1):
        if peg == hidden:
            earns = "is exact: the code has it in that place"
        elif unused[peg]:
            earns, unused[peg] = "is misplaced: the code has one in another place", unused[peg] - 1
        elif peg in code:
            earns = f"earns nothing: each {peg} of the code is taken"
        else:
            earns = "earns nothing: the code has none"
        yield f"Peg {number} of the guess, {peg}, {earns}."


def _name_the_mistake(theirs: Method) -> str | None:
    """Only if their function agrees with a known wrong method on every pair of a board."""
    pairs = _every_pair(3, 3) + _every_pair(4, 2)
    with suppress(Mistake):
        answers = [theirs(*pair) for pair in for_a_while(pairs)]
        for name, methods in _WRONG_METHODS.items():
            # A student may walk through the code's pegs, or through the guess's.
            for method, step in product(methods, (1, -1)):
                predicted = (method(*pair[::step]) for pair in pairs)
                if all(one == other for one, other in zip(answers, predicted, strict=False)):
                    return name
    return None


def _not_exact(code: str, guess: str) -> tuple[list[str], list[str]]:
    places = [place for place, peg in enumerate(guess) if peg != code[place]]
    return [code[place] for place in places], [guess[place] for place in places]


def _counting(misplaced: Callable[[str, str, list[str], list[str]], int]) -> Method:
    """A method with the right exact pegs. It gets both codes, and their pegs that are not exact."""

    def method(code: str, guess: str) -> Score:
        hidden, played = _not_exact(code, guess)
        return len(code) - len(hidden), misplaced(code, guess, hidden, played)

    return method


def _in_one_pass(code: str, guess: str, *, sees_used_pegs: bool) -> Score:
    left, exact, misplaced = list(code), 0, 0
    for place, peg in enumerate(guess):
        if peg == (code if sees_used_pegs else left)[place]:
            exact, left[place] = exact + 1, ""
        elif peg in left:
            misplaced, left[left.index(peg)] = misplaced + 1, ""
    return exact, misplaced


def _in_one_pass_by_color(code: str, guess: str) -> Score:
    left, exact, misplaced = Counter(code), 0, 0
    for hidden, peg in zip(code, guess, strict=True):
        exact += peg == hidden
        misplaced += peg != hidden and left[peg] > 0
        left[peg] -= 1
    return exact, misplaced


def _shared_colors_less_exact(code: str, guess: str) -> int:
    return len(set(code) & set(guess)) - score_guess(code, guess)[0]


_WRONG_METHODS: dict[str, list[Method]] = {
    "This is a common mistake: a peg counts as misplaced whenever its color is anywhere in the "
    "code. But each peg of the code can be matched only once.": [
        _counting(lambda code, _, hidden, played: sum(peg in code for peg in played)),
        _counting(lambda code, _, hidden, played: sum(peg in hidden for peg in played)),
    ],
    "This is a common mistake: misplaced pegs are counted as a set of colors. But it is pegs that "
    "count, and several can have one color.": [
        _counting(lambda code, _, hidden, played: len(set(hidden) & set(played))),
        _counting(lambda code, _, hidden, played: len(set(code) & set(played))),
        _counting(lambda code, guess, *_: _shared_colors_less_exact(code, guess)),
        _counting(lambda code, guess, *_: max(0, _shared_colors_less_exact(code, guess))),
        _counting(
            lambda code, guess, *_: len(
                set(code) & set(guess) - {a for a, b in zip(code, guess, strict=True) if a == b}
            )
        ),
    ],
    "This is a common mistake: in one pass, a misplaced peg uses up a peg of the code that a later "
    "one matches exactly. Exact pegs come first, wherever they are.": [
        partial(_in_one_pass, sees_used_pegs=True),
        partial(_in_one_pass, sees_used_pegs=False),
        _in_one_pass_by_color,
    ],
    "The two numbers are the wrong way round: exact comes first.": [
        lambda code, guess: (score_guess(code, guess)[1], score_guess(code, guess)[0])
    ],
    "An exact peg must not be counted as misplaced too.": [
        _counting(lambda code, guess, *_: sum(score_guess(code, guess)))
    ],
}
